import { actorText } from '../../parts/actor.ts';
import { Card } from '../../ui/card.tsx';
import { Table } from '../../ui/table.tsx';
import { Text } from '../../ui/text.tsx';
import { FAILS, PODS, RAN, WORKLOAD } from './columns.tsx';
import type { CardProps } from './section.tsx';

export function Exemptions({ history: { exemptions = [] }, pager }: CardProps) {
  return (
    <Card title="Use of exemptions" hint="Pods that Pod Security let through unexamined.">
      <Table
        rows={exemptions}
        empty="The log shows none in this range."
        columns={[
          WORKLOAD,
          { title: 'Exempt by', cell: ({ exemption }) => <Text>{exemption}</Text> },
          { title: 'Sent by', cell: ({ by }) => <Text>{actorText(by)}</Text> },
          FAILS,
          { ...RAN, title: 'Used' },
          PODS,
        ]}
      />
      {pager}
    </Card>
  );
}
