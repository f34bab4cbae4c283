import { Card } from '../../ui/card.tsx';
import { Table } from '../../ui/table.tsx';
import { AUTHOR, CONTROLS, FAILS, PODS, RAN, WORKLOAD } from './columns.tsx';
import type { CardProps } from './section.tsx';

export function Violations({ history: { violations = [] }, pager }: CardProps) {
  return (
    <Card title="What ran in violation" hint="By the laxest standard that it fails, whatever its namespace enforced.">
      <Table
        rows={violations}
        empty="No pod that ran in this range is known to fail a standard."
        columns={[WORKLOAD, FAILS, CONTROLS, AUTHOR, RAN, PODS]}
      />
      {pager}
    </Card>
  );
}
