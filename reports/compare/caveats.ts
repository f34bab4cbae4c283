import type { ScenarioSummary } from '../../processors/findings/namespace-summary.ts';
import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import { placeKey, sum } from '../collections.ts';
import { historyCoverage } from '../history/coverage.ts';
import { OPEN } from '../history/range.ts';
import { plural } from '../text/words.ts';
import type { ClusterCoverage } from '../types.ts';

/** What one scenario could not judge in the whole history. */
export interface Unknowns {
  readonly requests: number;
  readonly workloads: number;
  /** The namespaces that those workloads are in. */
  readonly places: ReadonlySet<string>;
}

export function unknownsOf(store: Store, scenario: string, filter: Filter): Unknowns {
  const unknowns = store.queries
    .summaries('scenario', { ...filter, scenarios: [scenario] })
    .flatMap(({ cluster, namespace, json }) =>
      (JSON.parse(json) as ScenarioSummary).unknown.map((it) => ({ ...it, place: placeKey(cluster, namespace) })),
    );
  return {
    requests: sum(unknowns, ({ requests }) => requests),
    workloads: sum(unknowns, ({ workloads }) => workloads),
    places: new Set(unknowns.flatMap(({ workloads, place }) => (workloads > 0 ? [place] : []))),
  };
}

/** Two scenarios that both lack the evidence agree, and that must not read as "no difference". */
export function caveatsOf(store: Store, filter: Filter, unknowns: ReadonlyMap<string, Unknowns>): string[] {
  const range = { from: filter.since ?? 0, to: filter.until ?? OPEN };
  const { clusters, caveats } = historyCoverage(store, filter, range, undefined).coverage(0);
  const blind = [...unknowns].filter(([, { requests, workloads }]) => requests + workloads > 0);
  return [
    ...caveats,
    ...beyondServer(store, [...unknowns.keys()], clusters),
    ...blind.map(
      ([name, { requests, workloads }]) =>
        `${name} could not judge ${plural(requests, 'request')} and ${plural(workloads, 'workload')}, which may hide differences. "report" says why.`,
    ),
  ];
}

/** A server holds pods to no standard newer than itself, so the checks that an upgrade brings would not show. */
function beyondServer(store: Store, names: readonly string[], clusters: readonly ClusterCoverage[]): string[] {
  const minorIn = (version: string) => Number(version.slice('v1.'.length));
  return store.inputs.scenarios().flatMap(({ name, podSecurity }) => {
    const pinned = podSecurity?.version ?? 'latest';
    const older = names.includes(name) && clusters.find(({ version }) => minorIn(version) < minorIn(pinned));
    if (!older) return [];
    return `${name} was judged as ${older.version}, the version of cluster ${older.name}. To see the upgrade, replay a copy of the database with --kubernetes-version ${pinned.slice(1)}.`;
  });
}
