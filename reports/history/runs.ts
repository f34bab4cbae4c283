import { compareNames } from '../../kube/names.ts';
import { formatTime } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { Conduct } from '../../processors/history/running.ts';
import { RUNS, type Runs } from '../../processors/history/runs.ts';
import { realFacts, realSummaries } from '../../store/past.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { groupBy } from '../collections.ts';
import { byPlace, keyOfPlace, OPEN, type Range } from './range.ts';
import type * as answer from './types.ts';

export interface Run extends answer.Place, Range {
  readonly pod: string;
  readonly id: string;
  readonly conduct: Conduct;
}

export type Some<T> = [T, ...T[]];

/** The pods that had not ended by `since`. */
export function loadRuns({ db }: Store, filter: Filter): Run[] {
  const runs: Run[] = [];
  for (const rows of [realFacts(db, RUNS, filter), realSummaries(db, RUNS, filter)]) {
    for (const [cluster, namespace, , json] of rows) {
      for (const conduct of JSON.parse(json) as Runs[]) {
        for (const [pod, id, from, to = OPEN] of conduct.pods)
          runs.push({ cluster, namespace, pod, id, from, to, conduct });
      }
    }
  }
  return runs;
}

export const endOf = (to: Micros): string | undefined => (to === OPEN ? undefined : formatTime(to));

export const controlsOf = (controls: string): string[] => (controls ? controls.split(' ') : []);

const GRAVITY = { baseline: 0, restricted: 1, unknown: 2, nothing: 3 };

export const worstFirst = (a: Run, b: Run): number =>
  GRAVITY[a.conduct.fails] - GRAVITY[b.conduct.fails] || byPlace(a, b) || compareNames(a.pod, b.pod) || a.from - b.from;

export function podRunOf({ cluster, namespace, pod, id, from, to, conduct }: Run): answer.PodRun {
  const { workload, debug, fails, controls, author } = conduct;
  return {
    ...{ cluster, namespace, pod, workload, debug, fails, controls: controlsOf(controls), author },
    ...{ from: formatTime(from), to: endOf(to), id: id || undefined },
  };
}

/** A debug container counts as a pod of its own. */
export function countPods(runs: readonly Run[]): answer.PodCounts {
  const counts = { total: 0, failBaseline: 0, failRestricted: 0, unknown: 0 };
  for (const { conduct } of runs) addPods(counts, conduct, 1);
  return counts;
}

export function addPods(
  counts: Record<keyof answer.PodCounts, number>,
  { fails, controls }: Conduct,
  by: number,
): void {
  counts.total += by;
  if (fails === 'baseline') counts.failBaseline += by;
  if (fails === 'unknown') counts.unknown += by;
  if (controls) counts.failRestricted += by;
}

/** Groups runs by workload and whatever else sets them apart: the worst first, then the largest. */
export function byWorkload(runs: readonly Run[], apart: (conduct: Conduct) => string): Some<Run>[] {
  const keyOf = (run: Run) => `${keyOfPlace(run)}\n${run.conduct.workload}\n${run.conduct.debug}${apart(run.conduct)}`;
  return ([...groupBy(runs, keyOf).values()] as Some<Run>[]).sort(
    (a, b) =>
      GRAVITY[a[0].conduct.fails] - GRAVITY[b[0].conduct.fails] ||
      b.length - a.length ||
      byPlace(a[0], b[0]) ||
      compareNames(a[0].conduct.workload, b[0].conduct.workload) ||
      a[0].from - b[0].from,
  );
}

export function violatingWorkloadOf(runs: Some<Run>): answer.ViolatingWorkload {
  const inOrder = runs.toSorted((a, b) => a.from - b.from) as Some<Run>;
  const { pod: _pod, id, ...latest } = podRunOf(inOrder.at(-1) as Run);
  return {
    ...latest,
    controls: [...new Set(inOrder.flatMap(({ conduct }) => controlsOf(conduct.controls)))],
    from: formatTime(inOrder[0].from),
    to: endOf(runs.reduce((last, { to }) => Math.max(last, to), 0)),
    pods: runs.length,
    example: id,
  };
}

export function exemptionUseOf(runs: Some<Run>): answer.ExemptionUse {
  const to = formatTime(runs.reduce((last, { from }) => Math.max(last, from), 0));
  return { ...violatingWorkloadOf(runs), ...(runs[0].conduct.exempt as NonNullable<Conduct['exempt']>), to };
}
