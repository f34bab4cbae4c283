import type { VerdictLine } from '../../processors/replay/verdict-row.ts';
import type { ScenarioStatus } from '../../processors/service/status.ts';
import type { Comparison } from '../../reports/compare/types.ts';
import type { Explanation } from '../../reports/explain/types.ts';
import type { History } from '../../reports/history/types.ts';
import type { Overview } from '../../reports/overview.ts';
import type { Fixes, Plan } from '../../reports/plan/types.ts';
import type { QuotaSizing } from '../../reports/quota/types.ts';
import type { Report } from '../../reports/types.ts';

export type { ScenarioStatus };

/** What the page can ask, by its path under /v1/. */
export interface Answers {
  overview: Overview;
  report: Report;
  plan: Plan;
  fixes: Fixes;
  history: History;
  quota: QuotaSizing;
  explain: Explanation;
  compare: Comparison;
  verdicts: { readonly items: readonly VerdictLine[]; readonly next: string | null };
  scenarios: { readonly items: readonly ScenarioStatus[] };
}

/** `id` goes into the path. A blank value is left out. */
export type Query = Readonly<Record<string, string | number | readonly string[] | undefined>>;

export function searchOf(query: Query): string {
  const pairs = Object.entries(query).flatMap(([key, values]) =>
    [values ?? ''].flat().flatMap((value) => (value === '' ? [] : [[key, `${value}`]])),
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
}
