import type { TrendDay } from '../../../reports/history/types.ts';
import { grouped } from '../../../reports/text/words.ts';
import { Card } from '../../ui/card.tsx';
import { Table } from '../../ui/table.tsx';
import type { CardProps } from './section.tsx';

const MOST_CONTROLS = 3;

export function Trend({ history: { trend = [] }, pager }: CardProps) {
  if (trend.length === 0) return null;
  const most = Math.max(...trend.map(({ total }) => total));
  const count = (title: string, of: (day: TrendDay) => number) => ({
    title,
    isNumber: true,
    cell: (day: TrendDay) => grouped(of(day)),
  });
  return (
    <Card title="Trend" hint="The pods that ran each day.">
      <Table
        rows={trend}
        columns={[
          { title: 'Day', cell: ({ day }) => <time>{day}</time> },
          { title: 'Share', cell: (day) => <Share day={day} most={most} /> },
          count('Fail Baseline', (day) => day.failBaseline),
          count('Fail Restricted', (day) => day.failRestricted),
          trend.some(({ unknown }) => unknown > 0) && count('Unknown', (day) => day.unknown),
          count('All', (day) => day.total),
          { title: 'Most failed controls', cell: (day) => <span class="muted">{worstOf(day)}</span> },
        ]}
      />
      {pager}
    </Card>
  );
}

function Share({ day: { total, failBaseline, failRestricted, unknown }, most }: { day: TrendDay; most: number }) {
  const parts = {
    bad: failBaseline,
    warn: failRestricted - failBaseline,
    doubt: unknown,
    good: total - failRestricted - unknown,
  };
  return (
    <div class="bar" aria-hidden="true" style={{ width: `${(12 * total) / (most || 1)}rem` }}>
      {Object.entries(parts).map(
        ([tone, pods]) => pods > 0 && <i key={tone} class={tone} style={{ flexGrow: pods }} />,
      )}
    </div>
  );
}

const worstOf = ({ controls }: TrendDay): string =>
  Object.entries(controls)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_CONTROLS)
    .map(([control, pods]) => `${control} ${grouped(pods)}`)
    .join(', ');
