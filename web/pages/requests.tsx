import { href, useFilter, useParams } from '../data/route.ts';
import { useAnswer } from '../data/use-answer.ts';
import { NamespaceField } from '../parts/namespace-field.tsx';
import { RangeChoice } from '../parts/range-choice.tsx';
import { VerdictTable } from '../parts/verdict-table.tsx';
import { Await } from '../ui/await.tsx';
import { Card } from '../ui/card.tsx';
import { Choice } from '../ui/choice.tsx';
import { Heading } from '../ui/heading.tsx';

export function RequestsPage() {
  const { namespace, verdict = 'deny', scenario: asked } = useParams();
  const filter = useFilter();
  const answer = useAnswer('scenarios');
  const names = answer.value?.items.map(({ name }) => name) ?? [];
  const scenario = [asked, 'restricted', names.at(-1)].find((name) => name && names.includes(name));
  return (
    <>
      <Heading title="Requests">
        {scenario && (
          <>
            <Choice label="Scenario" param="scenario" options={names} fallback={scenario} />
            <Choice label="Verdict" param="verdict" options={['deny', 'unknown', 'allow']} fallback="deny" />
            <NamespaceField />
            <RangeChoice />
          </>
        )}
      </Heading>
      <Await answer={answer} what="single requests">
        {() => (
          <Card
            title="Verdicts"
            hint="Oldest first. Open one to follow it through the admission chain."
            tools={<FindById />}
          >
            <VerdictTable query={{ ...filter, namespace, scenario, verdict }} />
          </Card>
        )}
      </Await>
    </>
  );
}

function FindById() {
  function onKeyDown({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    const id = currentTarget.value.trim();
    if (key === 'Enter' && id) location.hash = href('request', { id });
  }
  return <input type="search" aria-label="Go to an audit ID" placeholder="Go to an audit ID" onKeyDown={onKeyDown} />;
}
