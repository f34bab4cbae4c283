import { rememberingLong } from '../kube/remember.ts';
import { SECOND } from '../kube/time.ts';
import type { Shortfall } from '../processors/usage/shortfall.ts';
import type { Filter } from '../store/queries.ts';
import type { Store } from '../store/store.ts';
import { placeKey } from './collections.ts';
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
  const shortfalls = shortfallsOf(store, filter);
  const fallback = defaultsOf(store).enforce;
  const assessments = places.map((place) => {
    const enforced = enforcedIn(place, fallback);
    const inForce = tried.filter((it) => enforcesAlready(place, it, enforced));
    return { place, enforced, inForce, findings: [] as Finding[] };
  });
  const parse = findingParser();
  const byPlace = new Map(assessments.map((it) => [placeKey(it.place.cluster, it.place.name), it]));
  for (const [cluster, json] of store.queries.eachFinding(filter)) {
    const finding = parse(json);
    finding.cluster = cluster;
    const { inForce, findings } = byPlace.get(placeKey(cluster, finding.namespace)) ?? {};
    const shortfall = finding.plugin === QUOTA && shortfalls.get(keyOf(finding, finding.workload));
    if (shortfall) addShortfall(finding, shortfall);
    const trial =
      finding.plugin === POD_SECURITY && inForce?.find(({ scenario }) => scenario.name === finding.scenario);
    // A scenario that does more than set levels may itself have made the pod fail.
    if (trial && (trial.isPure || finding.refusedAlready > 0)) finding.brokenToday = true;
    const narrowed = range ? range.finding(finding) : finding;
    if (narrowed) findings?.push(narrowed);
  }
  return assessments;
}

/** Three quarters of a finding are the plugin's words, which findings share. No string can hold the marks around them. */
function findingParser(): (json: string) => Draft {
  const wordsIn = rememberingLong(
    2000,
    (fields: string): Pick<Finding, 'reasons' | 'causes' | 'message'> => JSON.parse(`{${fields}}`),
  );
  return (json) => {
    const [start, end] = [json.indexOf(',"reasons":'), json.lastIndexOf(',"requests":')];
    if (start < 0 || end < start) return JSON.parse(json);
    return Object.assign(JSON.parse(json.slice(0, start) + json.slice(end)), wordsIn(json.slice(start + 1, end)));
  };
}

const keyOf = (
  { scenario, cluster, namespace }: Pick<Finding, 'scenario' | 'cluster' | 'namespace'>,
  workload: string,
) => JSON.stringify([scenario, cluster, namespace, workload]);

/** With the seconds up to the end of the log counted in. */
function shortfallsOf({ queries, history }: Store, filter: Filter): Map<string, Shortfall> {
  const ends = new Map(history.clusters().map(({ name, to }) => [name, to]));
  return new Map(
    queries.summaries('shortfall', filter).map((row) => {
      const shortfall: Shortfall = JSON.parse(row.json);
      const { workload, seconds, ongoingSince = Number.POSITIVE_INFINITY } = shortfall;
      const ongoing = Math.max(0, (ends.get(row.cluster) ?? 0) - ongoingSince);
      return [keyOf(row, workload), { ...shortfall, seconds: seconds + Math.round(ongoing / SECOND) }];
    }),
  );
}

function addShortfall(finding: Draft, { pods, seconds, ongoingSince }: Shortfall): void {
  finding.shortfall = { pods, seconds };
  finding.pods = pods;
  // The cluster's own quota is in a workload's way for as long as it keeps pods from it.
  if (finding.brokenToday && (finding.status === 'failing' || finding.status === 'fixed'))
    finding.status = ongoingSince === undefined ? 'fixed' : 'failing';
}
