import type { Embedded } from '../../reports/formats/html.ts';
import type { History, Place } from '../../reports/history/types.ts';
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
  history: ({ history }, query) => history && pageOf(query.namespace ? weakeningsIn(history, query) : history, query),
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

/** The one question of the history that a file answers for a single namespace. */
function weakeningsIn({ coverage, totals, weakenings = [] }: History, query: Query): History {
  if (query.question !== 'weakenings' || weakenings.length !== totals.weakenings) throw new NeedsService();
  const own = placed(weakenings, query);
  return { coverage, totals: { weakenings: own.length }, weakenings: own };
}

/** A file has the first rows of each list, and no answer for a page past them. */
function pageOf(history: History, query: Query): History | undefined {
  const [start, end] = [Number(query.offset), Number(query.offset) + Number(query.limit)];
  const lists = (Object.keys(history.totals) as (keyof History['totals'])[]).filter((list) => list !== 'trend');
  const isCut = (list: (typeof lists)[number]) =>
    (history[list]?.length ?? 0) < Math.min(end, history.totals[list] ?? 0);
  if (lists.some((list) => [query.question].flat().includes(list) && isCut(list))) return undefined;
  return { ...history, ...Object.fromEntries(lists.map((list) => [list, history[list]?.slice(start, end)])) };
}
