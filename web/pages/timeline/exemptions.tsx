import type { History } from '../../../reports/history/types.ts';
import { actorText } from '../../parts/actor.ts';
import { Card } from '../../ui/card.tsx';
import { Pager } from '../../ui/pager.tsx';
import { Table } from '../../ui/table.tsx';
import { Text } from '../../ui/text.tsx';
import { FAILS, NAMESPACE, PODS, RAN, WORKLOAD } from './columns.tsx';

export function Exemptions({ history: { exemptions = [], totals } }: { history: History }) {
  return (
    <Card title="Use of exemptions" hint="Pods that Pod Security let through unexamined.">
      <Table
        rows={exemptions}
        empty="The log shows none in this range."
        columns={[
          WORKLOAD,
          NAMESPACE,
          { title: 'Exempt by', cell: ({ exemption }) => <Text>{exemption}</Text> },
          { title: 'Sent by', cell: ({ by }) => <Text>{actorText(by)}</Text> },
          FAILS,
          { ...RAN, title: 'Used' },
          PODS,
        ]}
      />
      <Pager total={totals.exemptions ?? 0} />
    </Card>
  );
}
