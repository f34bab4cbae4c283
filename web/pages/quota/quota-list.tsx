import type { QuotaSizing, SizedNamespace } from '../../../reports/quota/types.ts';
import { href, useParams } from '../../data/route.ts';
import { Card } from '../../ui/card.tsx';
import { Chips } from '../../ui/chips.tsx';
import { PagedTable } from '../../ui/paged-table.tsx';
import { matcherOf, Search } from '../../ui/search.tsx';
import { Text } from '../../ui/text.tsx';

const SHOWN = { 'CPU requests': 'requests.cpu', 'Memory requests': 'requests.memory', Pods: 'pods' };

export function QuotaList({ sizing }: { sizing: QuotaSizing }) {
  const { search, headroom } = useParams();
  const matches = matcherOf(search);
  const hasClusters = new Set(sizing.namespaces.map(({ cluster }) => cluster)).size > 1;
  return (
    <Card
      title="Peak use and proposed limits"
      hint={`The highest use in the whole history, rollouts included, and a limit ${sizing.headroom}% above it.`}
      tools={<Search label="Search namespaces" />}
    >
      <PagedTable
        rows={sizing.namespaces.filter(({ name }) => matches(name))}
        empty="No namespace matches."
        columns={[
          {
            title: 'Namespace',
            cell: ({ cluster, name }) => (
              <a class="name" href={href('quota', { cluster, namespace: name, headroom })}>
                <Text>{name}</Text>
              </a>
            ),
          },
          hasClusters && { title: 'Cluster', cell: ({ cluster }) => <Text>{cluster}</Text> },
          { title: 'Quotas now', cell: ({ replaces }) => <Chips items={replaces} /> },
          ...Object.entries(SHOWN).map(([title, name]) => ({
            title,
            isNumber: true,
            cell: (it: SizedNamespace) => <Sized it={it} name={name} />,
          })),
        ]}
      />
    </Card>
  );
}

function Sized({ it, name }: { it: SizedNamespace; name: string }) {
  const entry = it.entries.find((entry) => entry.name === name);
  if (!entry) return <span class="muted">–</span>;
  if (!entry.limit) return <span class="muted">{entry.peak}, no limit</span>;
  return (
    <>
      <span class="muted">{entry.peak} of </span>
      {entry.limit}
    </>
  );
}
