import { SECOND } from '../kube/time.ts';
import { setsOnlyLevels } from '../processors/scenario/scenario.ts';
import type { Shortfall } from '../processors/usage/shortfall.ts';
import type { Filter } from '../store/queries.ts';
import type { Store } from '../store/store.ts';
import { groupBy, placeKey } from './collections.ts';
import { defaultsOf, type Enforced, enforcedIn, enforcesAlready } from './standing.ts';
import type { Place, Survey } from './survey.ts';
import type { Finding } from './types.ts';
import { POD_SECURITY, QUOTA } from './wording.ts';

/** One place with its level and its findings under every scenario. */
export interface Assessment {
  readonly place: Place;
  readonly enforced: Enforced;
  readonly findings: readonly Finding[];
}

type Draft = { -readonly [Field in keyof Finding]: Finding[Field] };

/** Reads the findings of a survey's places, and adds to each what only the whole picture shows. */
export function assess(store: Store, { filter, places, tried, range }: Survey): Assessment[] {
  const rows = groupBy(store.queries.findings(filter), ({ cluster, namespace }) => placeKey(cluster, namespace));
  const shortfalls = shortfallsOf(store, filter);
  const fallback = defaultsOf(store).enforce;
  return places.map((place) => {
    const enforced = enforcedIn(place, fallback);
    const inForce = tried.filter((it) => enforcesAlready(place, it, enforced)).map(({ scenario }) => scenario);
    const findings = (rows.get(placeKey(place.cluster, place.name)) ?? []).flatMap(({ json }) => {
      const finding: Draft = JSON.parse(json);
      finding.cluster = place.cluster;
      const shortfall = finding.plugin === QUOTA && shortfalls.get(keyOf(finding, finding.workload));
      if (shortfall) Object.assign(finding, { shortfall, pods: shortfall.pods });
      const scenario = finding.plugin === POD_SECURITY && inForce.find(({ name }) => name === finding.scenario);
      // A scenario that does more than set levels may itself have made the pod fail.
      if (scenario && (setsOnlyLevels(scenario) || finding.refusedAlready > 0)) finding.brokenToday = true;
      return range ? (range.finding(finding) ?? []) : finding;
    });
    return { place, enforced, findings };
  });
}

const keyOf = (
  { scenario, cluster, namespace }: Pick<Finding, 'scenario' | 'cluster' | 'namespace'>,
  workload: string,
) => JSON.stringify([scenario, cluster, namespace, workload]);

function shortfallsOf({ queries, history }: Store, filter: Filter): Map<string, Finding['shortfall']> {
  const ends = new Map(history.clusters().map(({ name, to }) => [name, to]));
  return new Map(
    queries.summaries('shortfall', filter).map((row) => {
      const { workload, pods, seconds, ongoingSince }: Shortfall = JSON.parse(row.json);
      const since = ongoingSince === undefined ? 0 : Math.max(0, (ends.get(row.cluster) ?? 0) - ongoingSince);
      return [keyOf(row, workload), { pods, seconds: seconds + Math.round(since / SECOND) }];
    }),
  );
}
