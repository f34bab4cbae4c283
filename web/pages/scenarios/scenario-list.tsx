import type { ScenarioStatus } from '../../data/questions.ts';
import { href } from '../../data/route.ts';
import { removeScenario, sourceOf } from '../../data/scenarios.ts';
import { Badge } from '../../ui/badge.tsx';
import { Card } from '../../ui/card.tsx';
import { Text } from '../../ui/text.tsx';
import { draft } from './draft.ts';
import { Refusal } from './refusal.tsx';
import { useAction } from './use-action.ts';

export function ScenarioList({ items }: { items: readonly ScenarioStatus[] }) {
  const { run, error, retry } = useAction();
  const edit = (name: string) => run(async () => draft.set({ name, text: await sourceOf(name) }));
  const remove = (name: string) => confirm(`Remove ${name} and its verdicts?`) && run(() => removeScenario(name));
  return (
    <Card title="Replays" hint="Once replayed, a scenario also judges each new event.">
      {items.length === 0 && <p class="empty">There is no scenario yet.</p>}
      <ul class="rows" aria-live="polite">
        {items.map(({ name, state, progress }) => (
          <li key={name}>
            <div class="tools">
              <a class="name" href={href('', { scenario: name })}>
                <Text>{name}</Text>
              </a>
              {state === 'live' ? (
                <Badge tone="good">Replayed</Badge>
              ) : (
                <progress aria-label={`Replay of ${name}`} value={progress} />
              )}
            </div>
            {name !== 'as-is' && (
              <button type="button" class="small quiet" onClick={() => edit(name)}>
                Edit<span class="unseen"> {name}</span>
              </button>
            )}
            <button type="button" class="small quiet" onClick={() => remove(name)}>
              Remove<span class="unseen"> {name}</span>
            </button>
          </li>
        ))}
      </ul>
      {error && <Refusal error={error} onSignIn={retry} />}
    </Card>
  );
}
