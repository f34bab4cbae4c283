import { SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { Totals } from './totals.ts';

export const CHARTED = ['requests.cpu', 'requests.memory', 'pods'] as const;

const MOST_POINTS = 64;

/** Use over time, in steps that widen as the log grows. Values are in whole units, in the order of CHARTED. */
export interface Series {
  /** In seconds. */
  step: number;
  /** The steps in which something changed: their start in seconds since 1970, the highest values, and the last. */
  points: [start: number, highest: number[], last: number[]][];
}

export const emptySeries = (): Series => ({ step: 1, points: [] });

export function sample(series: Series, time: Micros, totals: Totals): void {
  const values = CHARTED.map((entry) => Number(totals.sum(entry, () => true)) / 1e9);
  add(series, [time / SECOND, values, values]);
  while (series.points.length > MOST_POINTS) {
    series.step *= 2;
    for (const point of series.points.splice(0)) add(series, point);
  }
}

function add({ step, points }: Series, [time, highest, last]: Series['points'][number]): void {
  const start = Math.floor(time / step) * step;
  const earlier = points.at(-1)?.[0] === start ? points.pop()?.[1] : undefined;
  points.push([start, highest.map((value, n) => Math.max(value, earlier?.[n] ?? 0)), last]);
}
