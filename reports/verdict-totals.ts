import type { NamespaceSummary, ScenarioSummary } from '../processors/findings/namespace-summary.ts';
import { REAL } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import { sum } from './collections.ts';

export interface VerdictTotal {
  readonly cluster: string;
  readonly scenario: string;
  readonly counts: { allow: number; deny: number; unknown: number };
}

/** How many verdicts of each kind there are, from the namespaces' summaries, which is cheap enough for every scrape. */
export function verdictTotals({ queries, results }: Store): VerdictTotal[] {
  const concluded = results.progress().filter(({ scenario, concluded }) => scenario !== REAL && concluded !== null);
  const total = <T>(kind: string, scenario: string, cluster: string, count: (summary: T) => number) =>
    sum(queries.summaries(kind, { scenarios: [scenario], cluster }), ({ json }) => count(JSON.parse(json)));
  return concluded.map(({ scenario, cluster }) => {
    const judged = total<NamespaceSummary>('namespace', REAL, cluster, (summary) => summary.judged);
    const deny = total<ScenarioSummary>('scenario', scenario, cluster, (summary) => summary.denied);
    const unknown = total<ScenarioSummary>('scenario', scenario, cluster, (summary) =>
      sum(summary.unknown, ({ requests }) => requests),
    );
    return { cluster, scenario, counts: { allow: Math.max(0, judged - deny - unknown), deny, unknown } };
  });
}
