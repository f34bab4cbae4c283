import { duration, grouped, shortUser } from '../../../reports/text/words.ts';
import { Level } from '../../parts/level.tsx';
import { Card } from '../../ui/card.tsx';
import { Table } from '../../ui/table.tsx';
import { Text } from '../../ui/text.tsx';
import { Time } from '../../ui/time.tsx';
import { CONTROLS, WORKLOAD } from './columns.tsx';
import type { CardProps } from './section.tsx';

const lasted = (seconds: number | undefined) => (seconds === undefined ? '–' : duration(seconds));

export function Fixed({ history: { fixes = [], timeToFix = [] }, pager }: CardProps) {
  return (
    <>
      <Card title="Time to fix" hint="From a workload’s first pod that failed a level to its first that passed it.">
        <Table
          rows={timeToFix}
          empty="No workload is known to have failed in this range."
          columns={[
            { title: 'Level', cell: ({ level }) => <Level of={level} /> },
            { title: 'Fixed', isNumber: true, cell: ({ fixed }) => grouped(fixed) },
            { title: 'Median', isNumber: true, cell: (it) => lasted(it.medianSeconds) },
            { title: 'Longest', isNumber: true, cell: (it) => lasted(it.longestSeconds) },
            { title: 'Still failing', isNumber: true, cell: ({ open }) => grouped(open) },
            { title: 'The oldest for', isNumber: true, cell: (it) => lasted(it.oldestOpenSeconds) },
          ]}
        />
      </Card>
      <Card title="Fixed workloads">
        <Table
          rows={fixes}
          empty="The log shows no fix in this range."
          columns={[
            WORKLOAD,
            { title: 'Now passes', cell: ({ level }) => <Level of={level} /> },
            CONTROLS,
            { title: 'Fixed by', cell: ({ fixedBy = '' }) => <Text>{shortUser(fixedBy)}</Text> },
            { title: 'Fixed at', cell: ({ to }) => <Time at={to} /> },
            { title: 'Took', isNumber: true, cell: ({ seconds }) => duration(seconds) },
          ]}
        />
        {pager}
      </Card>
    </>
  );
}
