import { compareNames } from '../kube/names.ts';
import type { FidelitySummary } from '../processors/findings/fidelity.ts';
import type { ScenarioSummary } from '../processors/findings/namespace-summary.ts';
import type { Store } from '../store/store.ts';
import { sum } from './collections.ts';
import type { Survey } from './survey.ts';
import type { Fidelity } from './types.ts';

/** Of the whole history, whatever the time range: agreement is not kept request by request. */
export function fidelityOf({ queries }: Store, { tried, places, filter }: Survey): Fidelity | undefined {
  const scenario = tried.find(({ scenario }) => scenario.verifies)?.scenario.name;
  if (scenario === undefined) return undefined;
  const ours = { ...filter, scenarios: [scenario] };
  const rows = queries
    .summaries('fidelity', ours)
    .map(({ cluster, namespace, json }) => ({ cluster, namespace, ...(JSON.parse(json) as FidelitySummary) }));
  const unknown = sum(
    queries.summaries('scenario', ours).flatMap(({ json }) => (JSON.parse(json) as ScenarioSummary).unknown),
    ({ requests }) => requests,
  );
  const recorded = sum(places, ({ real, summaries }) =>
    summaries.has(scenario) ? real.judged - (real.unrecorded ?? 0) : 0,
  );
  const compared = Math.max(0, recorded - unknown);
  const [disagreed, races] = [sum(rows, (row) => row.disagreed), sum(rows, (row) => row.races)];
  const disagreements = rows
    .flatMap(({ cluster, namespace, disagreements }) => disagreements.map((it) => ({ cluster, namespace, ...it })))
    .sort((a, b) => compareNames(a.time, b.time));
  return { compared, agreed: compared - disagreed - races, disagreed, races, unknown, disagreements };
}
