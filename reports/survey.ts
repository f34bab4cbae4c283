import { remembering } from '../kube/remember.ts';
import type { NamespaceSummary, ScenarioSummary } from '../processors/findings/namespace-summary.ts';
import { type Scenario, setsOnlyLevels } from '../processors/scenario/scenario.ts';
import type { Filter } from '../store/queries.ts';
import { REAL } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { type Backlog, backlogOf } from './backlog.ts';
import { checkFilter } from './check-filter.ts';
import { placeKey } from './collections.ts';
import { type Range, rangeOf } from './range.ts';
import { type Testing, testingOf } from './untested.ts';

/** One namespace, or under the empty name, one cluster's cluster-scoped objects. */
export interface Place {
  readonly cluster: string;
  readonly name: string;
  readonly real: NamespaceSummary;
  /** By scenario name. */
  readonly summaries: Map<string, ScenarioSummary>;
}

export interface Tried extends Testing {
  readonly scenario: Scenario;
  /** Whether it sets Pod Security levels and nothing else. */
  readonly isPure: boolean;
  /** By cluster. */
  readonly backlogs: ReadonlyMap<string, Backlog>;
}

/** What replay concluded of the namespaces and scenarios that a filter lets through, findings apart. */
export interface Survey {
  readonly filter: Filter;
  readonly clusters: readonly string[];
  readonly tried: readonly Tried[];
  /** By cluster and name. */
  readonly places: readonly Place[];
  readonly range: Range | undefined;
}

/** @throws {InputError} when the filter names something that is not there. */
export function surveyOf(store: Store, given: Filter): Survey {
  checkFilter(store, given);
  const { scenarios, cluster, namespaces, since, until } = given;
  const filter = { scenarios, cluster, namespaces, since, until };
  const { clusters, tried } = triedOf(store, filter);
  const range = rangeOf(store, filter);

  const places = new Map<string, Place>();
  for (const { cluster, namespace, json } of store.queries.summaries('namespace', { ...filter, scenarios: [REAL] })) {
    places.set(placeKey(cluster, namespace), {
      cluster,
      name: namespace,
      real: JSON.parse(json),
      summaries: new Map(),
    });
  }
  const parse = remembering(10_000, (json: string): ScenarioSummary => JSON.parse(json));
  for (const row of store.queries.summaries('scenario', filter)) {
    const summary = parse(row.json);
    places
      .get(placeKey(row.cluster, row.namespace))
      ?.summaries.set(row.scenario, range?.summary(row, summary) ?? summary);
  }
  const byCluster = clusters.flatMap((name) => [...places.values()].filter((place) => place.cluster === name));
  return { filter, clusters, tried, places: byCluster, range };
}

/** The clusters and scenarios that a filter lets through, and how far each has been replayed. */
export function triedOf(store: Store, { cluster, scenarios }: Filter): Pick<Survey, 'clusters' | 'tried'> {
  const clusters = store.inputs.clusterNames().filter((name) => name === (cluster ?? name));
  const tried = store.inputs
    .scenarios()
    .filter(({ name }) => scenarios?.includes(name) ?? true)
    .map((scenario) => ({
      scenario,
      isPure: setsOnlyLevels(scenario),
      ...testingOf(store, scenario, cluster),
      backlogs: new Map(clusters.map((name) => [name, backlogOf(store, scenario, name)])),
    }));
  return { clusters, tried };
}

/** Whether some of a place's history has yet to be judged under a scenario. */
export const isPending = ({ cluster, name, summaries }: Place, { scenario, backlogs }: Tried): boolean =>
  !summaries.has(scenario.name) || (backlogs.get(cluster)?.concerns(name) ?? true);

export function replayOf({ backlogs }: Tried): Backlog['replay'] {
  const states = [...backlogs.values()].map(({ replay }) => replay);
  if (states.length === 0 || states.includes('unfinished')) return 'unfinished';
  return states.includes('behind') ? 'behind' : 'complete';
}
