import type { Place } from '../../../reports/history/types.ts';
import type { Hold } from '../../../reports/plan/types.ts';
import { useFilter } from '../../data/route.ts';
import { useAnswer } from '../../data/use-answer.ts';
import { Level } from '../../parts/level.tsx';
import { RareJobs } from '../../parts/rare-jobs.tsx';
import { Await } from '../../ui/await.tsx';
import { Card } from '../../ui/card.tsx';
import { Code } from '../../ui/code.tsx';

const HOLDS: Record<Hold, string> = {
  workloads: 'A stricter level waits for its failing workloads to be fixed.',
  'one-offs': 'Only one-offs stand in the way of a stricter level: tell those who ran them.',
  unknown: 'A stricter level waits for the missing evidence.',
  'no-state': 'Without --state its quiet workloads are unseen, so enforcing more is not known to be safe.',
  untried: 'No scenario has tried a stricter level.',
};

export function NextStep({ place }: { place: Place }) {
  const answer = useAnswer('plan', { ...useFilter(), ...place });
  return (
    <Card title="Label today">
      <Await answer={answer} what="the plan">
        {({ namespaces: [plan], rareJobs }) =>
          plan && (
            <>
              <p>
                {plan.planned === plan.current ? 'It stays at ' : 'It can enforce '}
                <Level of={plan.planned} />.{' '}
                {plan.command &&
                  plan.planned === plan.current &&
                  'The command only adds warnings and audit annotations. '}
                {plan.hold && HOLDS[plan.hold]}
              </p>
              {plan.command && <Code text={plan.command} what="the label command" />}
              <RareJobs jobs={rareJobs} />
            </>
          )
        }
      </Await>
    </Card>
  );
}
