import { grouped } from '../../../reports/text/words.ts';
import { Card } from '../../ui/card.tsx';
import { Table } from '../../ui/table.tsx';
import { AUTHOR, CONTROLS, FAILS, PLACED_POD, RAN } from './columns.tsx';
import type { CardProps } from './section.tsx';

export function Running({ history: { running = [], totals, coverage }, pager }: CardProps) {
  return (
    <Card
      title="What was running"
      hint={`${grouped(totals.running ?? 0)} at ${coverage.at ? 'that instant' : 'the end of the range'}, the worst first.`}
    >
      <Table
        rows={running}
        empty="No input shows a pod at that time."
        columns={[PLACED_POD, FAILS, CONTROLS, AUTHOR, RAN]}
      />
      {pager}
    </Card>
  );
}
