import type { History } from '../../../reports/history/types.ts';
import { Card } from '../../ui/card.tsx';
import { Pager } from '../../ui/pager.tsx';
import { Table } from '../../ui/table.tsx';
import { AUTHOR, CONTROLS, FAILS, NAMESPACE, PODS, RAN, WORKLOAD } from './columns.tsx';

export function Violations({ history: { violations = [], totals } }: { history: History }) {
  return (
    <Card title="What ran in violation" hint="By the laxest standard that it fails, whatever its namespace enforced.">
      <Table
        rows={violations}
        empty="No pod that ran in this range is known to fail a standard."
        columns={[WORKLOAD, NAMESPACE, FAILS, CONTROLS, AUTHOR, RAN, PODS]}
      />
      <Pager total={totals.violations ?? 0} />
    </Card>
  );
}
