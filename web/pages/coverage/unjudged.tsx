import { grouped, listed } from '../../../reports/text/words.ts';
import type { Coverage } from '../../../reports/types.ts';
import { href } from '../../data/route.ts';
import { Badge } from '../../ui/badge.tsx';
import { Card } from '../../ui/card.tsx';
import { PagedTable } from '../../ui/paged-table.tsx';
import { Table } from '../../ui/table.tsx';
import { Text } from '../../ui/text.tsx';

export function Unjudged({ coverage: { unknown, unreadable } }: { coverage: Coverage }) {
  return (
    <>
      {unknown.length > 0 && (
        <Card title="Missing evidence" hint="A namespace with any of these is never called ready.">
          <PagedTable
            rows={unknown}
            columns={[
              { title: 'Why', cell: ({ reason }) => <Text>{reason}</Text> },
              { title: 'Scenario', cell: ({ scenario }) => <Text>{scenario}</Text> },
              { title: 'Plugin', cell: ({ plugin }) => plugin },
              {
                title: 'Requests',
                isNumber: true,
                cell: ({ scenario, requests }) =>
                  requests > 0 ? (
                    <a href={href('requests', { scenario, verdict: 'unknown' })}>{grouped(requests)}</a>
                  ) : (
                    0
                  ),
              },
              { title: 'Workloads', isNumber: true, cell: ({ workloads }) => grouped(workloads) },
              { title: 'Namespaces', isNumber: true, cell: ({ namespaces }) => grouped(namespaces) },
            ]}
          />
        </Card>
      )}
      {unreadable.length > 0 && (
        <Card title="Unreadable input">
          <Table
            rows={unreadable}
            columns={[
              { title: 'Why', cell: ({ reason }) => <Text>{reason}</Text> },
              {
                title: 'Effect',
                cell: (it) => (it.mayHideWrites ? <Badge tone="warn">May hide writes</Badge> : <Badge>Harmless</Badge>),
              },
              { title: 'Where', cell: ({ places }) => <Text>{listed(places, 3)}</Text> },
              { title: 'Records', isNumber: true, cell: ({ count }) => grouped(count) },
            ]}
          />
        </Card>
      )}
    </>
  );
}
