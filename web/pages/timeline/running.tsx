import type { History } from '../../../reports/history/types.ts';
import { grouped } from '../../../reports/text/words.ts';
import { Card } from '../../ui/card.tsx';
import { Pager } from '../../ui/pager.tsx';
import { Table } from '../../ui/table.tsx';
import { AUTHOR, CONTROLS, FAILS, NAMESPACE, POD, RAN } from './columns.tsx';

export function Running({ history: { running = [], totals, coverage } }: { history: History }) {
  return (
    <Card
      title="What was running"
      hint={`${grouped(totals.running ?? 0)} at ${coverage.at ? 'that instant' : 'the end of the range'}, the worst first.`}
    >
      <Table
        rows={running}
        empty="No input shows a pod at that time."
        columns={[POD, NAMESPACE, FAILS, CONTROLS, AUTHOR, RAN]}
      />
      <Pager total={totals.running ?? 0} />
    </Card>
  );
}
