import { useFilter } from '../../data/route.ts';
import { useAnswer } from '../../data/use-answer.ts';
import { Await } from '../../ui/await.tsx';
import { Labels } from './labels.tsx';
import { RankedFixes } from './ranked-fixes.tsx';

export function NextSteps() {
  return (
    <Await answer={useAnswer('plan', useFilter())} what="the plan">
      {(plan) => (
        <div class="columns">
          <Labels plan={plan} />
          <RankedFixes plan={plan} />
        </div>
      )}
    </Await>
  );
}
