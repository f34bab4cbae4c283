// Questions are answered on connections of their own, so that a slow one stalls neither ingest nor the others.
import { answerTasks } from '../processors/answer-tasks.ts';
import { Unavailable } from '../processors/service/unavailable.ts';
import { verdictTotals } from '../reports/verdict-totals.ts';
import { Store } from '../store/store.ts';
import { QUESTIONS } from './questions.ts';

const DEADLINE_SECONDS = 120;

let store: Store | undefined;

function inSnapshot<T>(path: string, read: (store: Store) => T): { value: T } {
  store ??= new Store({ mode: 'read', path });
  const deadline = performance.now() + DEADLINE_SECONDS * 1000;
  store.db.beforeStatement = () => {
    if (performance.now() > deadline) throw new Unavailable(`no answer in ${DEADLINE_SECONDS} seconds; ask for less`);
  };
  return { value: store.db.transaction(() => read(store as Store)) };
}

export const QUERY_TASKS = {
  /** Answers with JSON text, which is far cheaper to pass between threads than the value. */
  ask: ({ db, path, query }: { db: string; path: string; query: object }) =>
    inSnapshot(db, (store) =>
      JSON.stringify(QUESTIONS.find((one) => one.path === path)?.answer(store, query as never)),
    ),
  totals: (db: string) => inSnapshot(db, verdictTotals),
};

answerTasks(QUERY_TASKS);
