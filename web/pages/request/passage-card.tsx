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

/** What would have happened under one scenario. */
export function PassageCard({ passage, all }: { passage: Passage; all: readonly Passage[] }) {
  const { verdict, plugin, code, message, steps, causes, warnings, assumptions } = passage;
  return (
    <Card
      title="Step by step"
      hint={verdict === 'deny' && `${plugin} denies it with status ${code}.`}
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
      {steps.length === 0 && <p class="empty">No plugin looks at this request.</p>}
      <ol class="chain">
        {steps.map((step, n) => (
          <Step key={n} step={step} />
        ))}
      </ol>
      {message && !steps.some((step) => step.message === message) && <Code text={message} />}
      {causes.length > 0 && (
        <div class="stack">
          <h3>What it objects to</h3>
          <Causes causes={causes} />
        </div>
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
