import type { NamespaceSummary, ScenarioSummary } from '../processors/findings/namespace-summary.ts';
import { REAL } from '../store/results.ts';
import type { Store } from '../store/store.ts';

export interface VerdictTotal {
  readonly cluster: string;
  readonly scenario: string;
  readonly counts: { allow: number; deny: number; unknown: number };
}

/** How many verdicts of each kind there are, from the namespaces' summaries, which is cheap enough for every scrape. */
export function verdictTotals({ queries, results }: Store): VerdictTotal[] {
  const concluded = results.progress().filter(({ scenario, concluded }) => scenario !== REAL && concluded !== null);
  const sum = <T>(kind: string, scenario: string, cluster: string, count: (summary: T) => number) =>
    queries
      .summaries(kind, { scenarios: [scenario], cluster })
      .reduce((total, { json }) => total + count(JSON.parse(json)), 0);
  return concluded.map(({ scenario, cluster }) => {
    const judged = sum<NamespaceSummary>('namespace', REAL, cluster, (summary) => summary.judged);
    const deny = sum<ScenarioSummary>('scenario', scenario, cluster, (summary) => summary.denied);
    const unknown = sum<ScenarioSummary>('scenario', scenario, cluster, (summary) =>
      summary.unknown.reduce((total, { requests }) => total + requests, 0),
    );
    return { cluster, scenario, counts: { allow: Math.max(0, judged - deny - unknown), deny, unknown } };
  });
}
