import type { Differences } from '../../../reports/compare/types.ts';
import { grouped, plural, shortUser } from '../../../reports/text/words.ts';
import { useFilter, useParams } from '../../data/route.ts';
import { useAnswer } from '../../data/use-answer.ts';
import { NamespaceLink, WorkloadLink } from '../../parts/links.tsx';
import { Await } from '../../ui/await.tsx';
import { Card } from '../../ui/card.tsx';
import { Chips } from '../../ui/chips.tsx';
import { Choice } from '../../ui/choice.tsx';
import { List } from '../../ui/list.tsx';
import { PAGE_SIZE, Pager, useOffset } from '../../ui/pager.tsx';
import { Table } from '../../ui/table.tsx';
import { Text } from '../../ui/text.tsx';

export function Compare({ names }: { names: readonly string[] }) {
  const params = useParams();
  const [a, b] = [params.a, params.b].map((name) => names.find((it) => it === name));
  return (
    <Card
      title="Compare"
      hint="What changes in going from one scenario to another."
      tools={
        <>
          <Choice label="From" param="a" options={names} none="Choose" />
          <Choice label="To" param="b" options={names} none="Choose" />
        </>
      }
    >
      {a && b && <Comparison a={a} b={b} />}
    </Card>
  );
}

function Comparison({ a, b }: { a: string; b: string }) {
  const answer = useAnswer('compare', { ...useFilter(), a, b, limit: PAGE_SIZE, offset: useOffset() });
  return (
    <Await answer={answer} what="the comparison">
      {({ newlyDenied, newlyAllowed, undecided, caveats }) => (
        <>
          <List items={caveats} />
          <Part title="Newly denied" differences={newlyDenied} scenario={b} />
          <Part title="Newly allowed" differences={newlyAllowed} scenario={a} />
          <Part title="Undecided" differences={undecided} scenario={b} />
          <Pager total={Math.max(newlyDenied.workloads, newlyAllowed.workloads, undecided.workloads)} />
        </>
      )}
    </Await>
  );
}

/** `scenario` is the one that has something to say of these workloads. */
function Part({ title, differences, scenario }: { title: string; differences: Differences; scenario: string }) {
  const { items, workloads, requests } = differences;
  return (
    <div class="stack">
      <h3>
        {title}{' '}
        <span class="muted">
          {workloads > 0 ? `${plural(workloads, 'workload')}, ${plural(requests, 'request')}` : 'nothing'}
        </span>
      </h3>
      {items.length > 0 && (
        <Table
          rows={items}
          columns={[
            { title: 'Workload', cell: (it) => <WorkloadLink of={{ ...it, scenario }} /> },
            { title: 'Namespace', cell: (it) => <NamespaceLink of={it} /> },
            {
              title: 'Why',
              cell: ({ reasons, message }) => (reasons.length > 0 ? <Chips items={reasons} /> : <Text>{message}</Text>),
            },
            { title: 'Author', cell: ({ author = '' }) => <Text>{shortUser(author)}</Text> },
            { title: 'Requests', isNumber: true, cell: (it) => grouped(it.requests) },
          ]}
        />
      )}
    </div>
  );
}
