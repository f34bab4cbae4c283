import { formatTime } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import { minorOf } from '../../processors/replay/premises.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { groupBy } from '../collections.ts';
import { guardLapses } from './guard-lapses.ts';
import { labelLapses } from './label-lapses.ts';
import type { Lapse } from './lapse.ts';
import type { Biography } from './levels.ts';
import { byPlace, keyOfPlace, OPEN, overlaps, type Range, secondsBetween } from './range.ts';
import { endOf, podRunOf, type Run, worstFirst } from './runs.ts';
import type { Weakening } from './types.ts';

const MOST_ADMITTED = 20;

/** The weakenings that were in force at some time of a range, newest first. */
export function lapsesIn(store: Store, filter: Filter, biographies: readonly Biography[], range: Range): Lapse[] {
  const minors = new Map(store.inputs.clusterNames().map((name) => [name, minorOf(store, name).minor]));
  const guards = guardLapses(store, filter);
  const places = new Map(guards.length > 0 ? biographies.map((it) => [keyOfPlace(it), it]) : []);
  for (const lapse of guards) {
    // Nothing outlasts its namespace.
    const ends = places.get(keyOfPlace(lapse))?.lives.map((life) => life.at(-1)?.to ?? OPEN);
    const end = ends?.find((time) => time > lapse.from) ?? OPEN;
    if (end < lapse.to) Object.assign(lapse, { to: end, restoredBy: undefined });
  }
  return [...biographies.flatMap((it) => labelLapses(it, minors.get(it.cluster) ?? 0)), ...guards]
    .filter((lapse) => overlaps(lapse, range))
    .sort((a, b) => b.from - a.from || byPlace(a, b));
}

/** Joins each weakening with the pods that were made while it lasted. */
export function weakeningsOf(
  lapses: readonly Lapse[],
  runs: readonly Run[],
  logEnd: (cluster: string) => Micros,
): Weakening[] {
  const made = lapses.length > 0 ? runs.filter(({ id }) => id) : [];
  const byNamespace = groupBy(made, ({ namespace }) => namespace);
  // Sorted once, for all the cluster-wide ones.
  if (lapses.some(({ namespace }) => !namespace)) made.sort(worstFirst);
  return lapses.map(({ from, to, lets, isCertain: _, ...lapse }) => {
    const { cluster, namespace } = lapse;
    const candidates = namespace ? (byNamespace.get(namespace)?.sort((a, b) => a.from - b.from) ?? []) : made;
    const admitted = candidates.filter(
      (run) => run.from >= from && run.from < to && run.cluster === cluster && (lets?.(run) ?? true),
    );
    return {
      ...lapse,
      from: formatTime(from),
      to: endOf(to),
      seconds: secondsBetween(from, to === OPEN ? logEnd(cluster) : to),
      admitted: admitted.slice(0, MOST_ADMITTED).map(podRunOf),
      admittedCount: admitted.length,
    };
  });
}
