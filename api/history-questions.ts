import Type from 'typebox';
import { compare } from '../reports/compare/index.ts';
import { explain } from '../reports/explain/index.ts';
import { buildHistory, QUESTIONS } from '../reports/history/index.ts';
import type { Question as Topic } from '../reports/history/types.ts';
import { filterOf, type Question, question, timeOf } from './question.ts';
import { FILTER, PAGING } from './schemas.ts';

const { scenario: _, ...SCOPE } = FILTER;

const PAGE = {
  limit: PAGING.limit,
  offset: Type.Integer({ minimum: 0, default: 0, description: 'Skips this many rows of each list.' }),
};

/** docs/history.md describes their answers. */
export const HISTORY_QUESTIONS: readonly Question[] = [
  question({
    path: '/v1/history',
    summary: 'The compliance questions: weakenings, violations, levels, exemptions, the trend and time to fix',
    query: {
      question: Type.Optional(Type.Array(Type.Unsafe<Topic>({ type: 'string', enum: QUESTIONS }))),
      at: Type.Optional(Type.String({ format: 'date-time', description: 'An instant, in place of since and until.' })),
      ...SCOPE,
      ...PAGE,
    },
    answer: (store, { question: questions, at, limit, offset, ...query }) =>
      buildHistory(store, filterOf(query), { questions, at: timeOf(at), limit, offset }),
  }),
  question({
    path: '/v1/explain/:id',
    summary: 'Each request with this id, step by step through the chain',
    query: { id: Type.String(), ...FILTER },
    answer(store, { id, ...query }) {
      const explanation = explain(store, id, filterOf(query));
      return explanation.matches.length > 0 ? explanation : undefined;
    },
  }),
  question({
    path: '/v1/compare',
    summary: 'The requests and workloads on which two scenarios disagree',
    query: { a: Type.String(), b: Type.String(), ...SCOPE, ...PAGE },
    answer: (store, { a, b, limit, offset, ...query }) => compare(store, a, b, filterOf(query), { limit, offset }),
  }),
];
