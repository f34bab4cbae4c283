import type { Embedded } from '../../reports/formats/html.ts';
import type { History, Place, Question } from '../../reports/history/types.ts';
import { overviewOf } from '../../reports/overview.ts';
import type { Answers, Query } from './questions.ts';

const element = document.getElementById('data');

/** What an HTML file carries. Absent on the page that the service serves. */
export const embedded: Embedded | undefined = element ? JSON.parse(element.textContent ?? '') : undefined;

export class NeedsService extends Error {}

type Lookups = { [Question in keyof Answers]?: (file: Embedded, query: Query) => Answers[Question] | undefined };

const LOOKUPS: Lookups = {
  overview: ({ report }) => overviewOf(report),
  report: ({ report }, query) => ({
    ...report,
    namespaces: named(report.namespaces, query),
    findings: placed(report.findings, query),
    advisories: placed(report.advisories, query),
  }),
  plan: ({ plan }, query) =>
    plan && { ...plan, namespaces: named(plan.namespaces, query), rareJobs: placed(plan.rareJobs, query) },
  fixes(file, query) {
    const fixes = file.fixes?.find(({ scenario }) => scenario === query.scenario);
    return fixes && { ...fixes, fixes: placed(fixes.fixes, query) };
  },
  quota: ({ quota }, query) => quota && { ...quota, namespaces: named(quota.namespaces, query) },
  history: ({ history }, query) => history && pageOf(history, query),
};

/** The answer that the service would give. */
export function answerFromFile(file: Embedded, question: keyof Answers, query: Query): unknown {
  const answer = LOOKUPS[question]?.(file, query);
  if (!answer) throw new NeedsService();
  return answer;
}

const isAsked = ({ cluster, namespace }: Place, query: Query): boolean =>
  cluster === (query.cluster ?? cluster) && namespace === (query.namespace ?? namespace);

const placed = <T extends Place>(items: readonly T[], query: Query): T[] => items.filter((it) => isAsked(it, query));

const named = <T extends { cluster: string; name: string }>(items: readonly T[], query: Query): T[] =>
  items.filter(({ cluster, name }) => isAsked({ cluster, namespace: name }, query));

/** A file has the first rows of each list for all its namespaces, and no answer that needs more. */
function pageOf(history: History, query: Query): History | undefined {
  const question = query.question as Question;
  const lists = question === 'weakenings' ? ([question, 'possibleWeakenings'] as const) : [question];
  const [start, end] = [Number(query.offset), Number(query.offset) + Number(query.limit)];
  const page = { ...history, totals: { ...history.totals } };
  if (query.namespace && question !== 'weakenings') return undefined;
  for (const list of lists) {
    const held: readonly object[] = history[list] ?? [];
    if (held.length < (history.totals[list] ?? 0) && (query.namespace || end > held.length)) return undefined;
    const rows = query.namespace ? placed(held as Place[], query) : held;
    if (query.namespace) page.totals[list] = rows.length;
    // The trend is paged from its last day.
    Object.assign(page, { [list]: list === 'trend' ? rows.slice(-end, -start || undefined) : rows.slice(start, end) });
  }
  return page;
}
