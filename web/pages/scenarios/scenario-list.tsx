import type { ScenarioStatus } from '../../data/questions.ts';
import { href } from '../../data/route.ts';
import { Badge } from '../../ui/badge.tsx';
import { Card } from '../../ui/card.tsx';
import { Text } from '../../ui/text.tsx';
import { Refusal } from './refusal.tsx';
import { useChange } from './use-change.ts';

export function ScenarioList({ items }: { items: readonly ScenarioStatus[] }) {
  const { change, error, dismiss } = useChange();
  return (
    <Card title="Replays" hint="Once replayed, a scenario also judges each new event.">
      {items.length === 0 && <p class="empty">There is no scenario yet.</p>}
      <ul class="rows" aria-live="polite">
        {items.map(({ name, state, progress }) => (
          <li key={name}>
            <div>
              <a class="name" href={href('', { scenario: name })}>
                <Text>{name}</Text>
              </a>
            </div>
            {state === 'live' ? (
              <Badge tone="good">Replayed</Badge>
            ) : (
              <progress aria-label={`Replay of ${name}`} value={progress} />
            )}
            <button
              type="button"
              class="small quiet"
              onClick={() => confirm(`Remove ${name} and its verdicts?`) && change(name)}
            >
              Remove<span class="unseen"> {name}</span>
            </button>
          </li>
        ))}
      </ul>
      {error && <Refusal error={error} onSignIn={dismiss} />}
    </Card>
  );
}
