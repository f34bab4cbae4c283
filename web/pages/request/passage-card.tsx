import { groupBy } from '../../../reports/collections.ts';
import type { Passage } from '../../../reports/explain/types.ts';
import { setParams } from '../../data/route.ts';
import { VerdictBadge } from '../../parts/badges.tsx';
import { Causes } from '../../parts/causes.tsx';
import { Card } from '../../ui/card.tsx';
import { Code } from '../../ui/code.tsx';
import { List } from '../../ui/list.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Text } from '../../ui/text.tsx';
import { Step } from './step.tsx';

const PHASES = { mutate: 'Mutating admission', validate: 'Validating admission' };
const HINTS = { allow: 'It is admitted.', unknown: 'The evidence for a verdict is missing.' };

/** What would have happened under one scenario. */
export function PassageCard({ passage, all }: { passage: Passage; all: readonly Passage[] }) {
  const { verdict, plugin, code, message, steps, causes, warnings, assumptions } = passage;
  return (
    <Card
      title="Step by step"
      hint={verdict === 'deny' ? `${plugin} denies it with status ${code}.` : HINTS[verdict]}
      tools={all.map(({ scenario, verdict }) => (
        <button
          key={scenario}
          type="button"
          aria-pressed={scenario === passage.scenario}
          onClick={() => setParams({ scenario })}
        >
          <Text>{scenario}</Text> <VerdictBadge of={verdict} />
        </button>
      ))}
    >
      {causes.length > 0 && <Causes causes={causes} />}
      {message && !steps.some((step) => step.message === message) && <Code text={message} />}
      {steps.length === 0 && <p class="empty">No plugin looks at this request.</p>}
      <div class="columns">
        {[...groupBy(steps, ({ phase }) => phase)].map(([phase, members]) => (
          <div key={`${passage.scenario} ${phase}`} class="stack entry">
            <h3>{PHASES[phase]}</h3>
            <ol class="chain">
              {members.map((step, n) => (
                <Step key={n} step={step} isAgain={members.findIndex((it) => it.plugin === step.plugin) < n} />
              ))}
            </ol>
          </div>
        ))}
      </div>
      {steps.some(({ basis }) => basis === 'recorded') && (
        <p class="muted">
          A step that is not evaluated anew is one that the scenario leaves alone: it does what it really did.
        </p>
      )}
      {warnings.length > 0 && (
        <Notice tone="warn" title="Warnings to the client">
          <List items={warnings} />
        </Notice>
      )}
      {assumptions.length > 0 && (
        <Notice tone="info" title="Assumed">
          <List items={assumptions} />
        </Notice>
      )}
    </Card>
  );
}
