import { compareNames } from '../../kube/names.ts';
import { formatTime, MINUTE } from '../../kube/time.ts';
import { groupBy } from '../collections.ts';
import type { Range } from './range.ts';
import { addPods, controlsOf, type Run } from './runs.ts';
import type { TrendDay } from './types.ts';

const DAY = 24 * 60 * MINUTE;

const firstDay = ({ from }: Range): number => Math.floor(from / DAY);
const dayAfter = ({ to }: Range): number => Math.ceil(to / DAY);

export const daysIn = (range: Range): number => (range.from < range.to ? dayAfter(range) - firstDay(range) : 0);

/** The pods that ran on each day of a range: `limit` days, ending `offset` days before its end. */
export function trendOf(runs: readonly Run[], range: Range, limit: number, offset: number): TrendDay[] {
  const length = Math.max(0, Math.min(limit, daysIn(range) - offset));
  const start = dayAfter(range) - offset - length;
  const days = Array.from({ length }, (_, n) => ({
    day: formatTime((start + n) * DAY).slice(0, 10),
    ...{ total: 0, failBaseline: 0, failRestricted: 0, unknown: 0 },
    controls: {} as Record<string, number>,
  }));
  for (const alike of groupBy(runs, ({ conduct }) => conduct.fails + conduct.controls).values()) {
    // A pod that ran all year costs two entries, and not one a day.
    const steps = new Int32Array(length + 1);
    const step = (day: number, by: number) => {
      const n = Math.min(Math.max(day - start, 0), length);
      steps[n] = (steps[n] ?? 0) + by;
    };
    for (const run of alike) {
      step(firstDay(run), 1);
      step(dayAfter(run), -1);
    }
    const { conduct } = alike[0] as Run;
    let pods = 0;
    for (const [n, day] of days.entries()) {
      pods += steps[n] ?? 0;
      if (pods === 0) continue;
      addPods(day, conduct, pods);
      for (const control of controlsOf(conduct.controls)) day.controls[control] = (day.controls[control] ?? 0) + pods;
    }
  }
  return days.map((day) => ({
    ...day,
    controls: Object.fromEntries(Object.entries(day.controls).sort(([a, m], [b, n]) => n - m || compareNames(a, b))),
  }));
}
