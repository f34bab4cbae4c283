import Type from 'typebox';
import { InputError } from '../kube/input-error.ts';
import { formatTime } from '../kube/time.ts';
import { overviewOf } from '../reports/overview.ts';
import { buildFixes } from '../reports/plan/fixes.ts';
import { buildPlan } from '../reports/plan/plan.ts';
import { buildSizing } from '../reports/quota/sizing.ts';
import { buildReport } from '../reports/report.ts';
import { verdictPage } from '../reports/verdicts.ts';
import { HISTORY_QUESTIONS } from './history-questions.ts';
import { filterOf, type Question, question } from './question.ts';
import { DeadLetter, FILTER, Outcome, PAGING, pageOf, Verdict } from './schemas.ts';

const optional = Type.Optional(Type.String());

/** All that the API can be asked of a database. */
export const QUESTIONS: readonly Question[] = [
  question({
    path: '/v1/report',
    summary: 'The report: coverage, namespaces and findings',
    query: { ...FILTER, groupBy: Type.Optional(Type.String({ description: 'A namespace label, such as team' })) },
    answer: (store, { groupBy, ...query }) => buildReport(store, { ...filterOf(query), groupBy }),
  }),
  question({
    path: '/v1/plan',
    summary: 'Each namespace at its strictest safe level, and what would take it further',
    query: FILTER,
    answer: (store, query) => buildPlan(store, filterOf(query)),
  }),
  question({
    path: '/v1/fixes',
    summary: 'A verified patch for each workload that fails Pod Security under one scenario',
    query: FILTER,
    answer: (store, query) => buildFixes(store, filterOf(query)),
  }),
  question({
    path: '/v1/overview',
    summary: 'The report without its findings: a short row for each namespace',
    query: FILTER,
    answer: (store, query) => overviewOf(buildReport(store, filterOf(query))),
  }),
  question({
    path: '/v1/verdicts',
    summary: 'Verdicts in time order, one for each request and scenario',
    query: { ...FILTER, verdict: Type.Optional(Outcome), workload: optional, plugin: optional, ...PAGING },
    response: pageOf(Verdict),
    answer: (store, { verdict, workload, plugin, limit, cursor, ...query }) =>
      verdictPage(store, { ...filterOf(query), verdict, workload, plugin }, limit, cursor),
  }),
  ...HISTORY_QUESTIONS,
  question({
    path: '/v1/quota',
    summary: "Each namespace's peak demand, and a ResourceQuota with room for it",
    query: {
      cluster: FILTER.cluster,
      namespace: FILTER.namespace,
      headroom: Type.Optional(Type.Number({ minimum: 0, maximum: 9999 })),
    },
    answer: (store, { headroom, ...query }) => buildSizing(store, filterOf(query), headroom),
  }),
  question({
    path: '/v1/dead-letters',
    summary: 'Input that could not be read, in the order that it came',
    query: PAGING,
    response: pageOf(DeadLetter),
    answer(store, { limit, cursor = '0' }) {
      if (!/^\d+$/.test(cursor)) throw new InputError('the cursor is not one that a page of dead letters gave');
      const rows = store.feeds.deadLetters(Number(cursor), limit + 1);
      const items = rows.slice(0, limit).map(({ time, place, reason }) => ({ time: formatTime(time), place, reason }));
      return { items, next: rows.length > limit ? String(rows[limit - 1]?.id) : null };
    },
  }),
];
