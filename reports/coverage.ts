import { Reason } from '../ingest/reasons.ts';
import { formatTime, MINUTE } from '../kube/time.ts';
import type { Micros } from '../kube/types.ts';
import { minorOf } from '../processors/replay/premises.ts';
import type { Filter } from '../store/queries.ts';
import type { Store } from '../store/store.ts';
import { blindSpotsOf } from './blind-spots.ts';
import { groupBy, sum, unique } from './collections.ts';
import { type Survey, surveyOf } from './survey.ts';
import type { ClusterCoverage, Coverage, Unknown } from './types.ts';

/** A control plane writes every few seconds, but an audit policy may leave all that out. */
const SHORTEST_GAP_MINUTES = 15;

const ABSENT_KINDS = 'A kind that is absent from the dump has no objects but those in the log.';

export const timeOf = (time: Micros | undefined): string | undefined =>
  time === undefined ? undefined : formatTime(time);

export const buildCoverage = (store: Store, filter: Filter): Coverage => coverageOf(store, surveyOf(store, filter));

export function coverageOf(store: Store, survey: Survey): Coverage {
  const { filter, places, tried } = survey;
  const logs = store.history.clusters().filter(({ name }) => survey.clusters.includes(name));
  const clusters = survey.clusters.map((name) => clusterCoverage(store, name, filter));
  const hasDump = survey.clusters.some((name) => store.inputs.dumpedResources(name).length > 0);
  const facts = {
    from: timeOf(logs.length > 0 ? Math.min(...logs.map(({ from }) => from)) : undefined),
    to: timeOf(logs.length > 0 ? Math.max(...logs.map(({ to }) => to)) : undefined),
    since: timeOf(filter.since),
    until: timeOf(filter.until),
    events: sum(logs, ({ events }) => events),
    reads: sum(logs, ({ reads }) => reads),
    judged: sum(places, ({ real }) => real.judged),
    failed: sum(logs, ({ failed }) => failed) + sum(places, ({ real }) => real.failed),
    clusters,
    unknown: unknownsOf(survey),
    unreadable: store.history.unreadable().map((it) => ({ ...it, mayHideWrites: it.reason !== Reason.unrelated })),
    assumptions: unique([
      ...tried.flatMap(({ scenario }) => scenario.assumptions),
      ...places.flatMap(({ summaries }) => [...summaries.values()].flatMap(({ assumptions }) => assumptions)).sort(),
      ...(hasDump ? [ABSENT_KINDS] : []),
    ]),
  };
  return { blindSpots: blindSpotsOf(facts, survey), ...facts };
}

export function clusterCoverage(store: Store, name: string, filter: Filter): ClusterCoverage {
  const log = store.history.clusters().find((it) => it.name === name);
  const { minor, source } = minorOf(store, name);
  return {
    name,
    from: timeOf(log?.from),
    to: timeOf(log?.to),
    gaps: gapsOf(store, name, filter),
    version: `v1.${minor}`,
    versionSource: source,
    hasState: store.inputs.dumpedResources(name).some((it) => it === 'pods' || it.endsWith('.apps')),
  };
}

function gapsOf(store: Store, cluster: string, filter: Filter): ClusterCoverage['gaps'] {
  const { since = 0, until = Number.POSITIVE_INFINITY } = filter;
  return store.history
    .gaps(cluster, SHORTEST_GAP_MINUTES)
    .filter(({ from, to }) => from * MINUTE < until && to * MINUTE > since)
    .map(({ from, to }) => ({ from: formatTime(from * MINUTE), to: formatTime(to * MINUTE) }));
}

function unknownsOf({ tried, places }: Survey): Unknown[] {
  return tried.flatMap(({ scenario: { name: scenario } }) => {
    const all = places.flatMap(({ summaries }) => summaries.get(scenario)?.unknown ?? []);
    return [...groupBy(all, ({ reason }) => reason)]
      .map(([reason, alike]) => ({
        scenario,
        plugin: alike[0]?.plugin ?? '',
        reason,
        requests: sum(alike, ({ requests }) => requests),
        workloads: sum(alike, ({ workloads }) => workloads),
        namespaces: alike.length,
      }))
      .sort((a, b) => b.requests + b.workloads - a.requests - a.workloads);
  });
}
