import { useEffect, useState } from 'preact/hooks';
import { cell } from './cell.ts';
import { answerFromFile, embedded } from './file.ts';
import { type Answers, type Query, searchOf } from './questions.ts';
import { call } from './service.ts';
import { token } from './token.ts';

/** With neither, it is on its way. */
export interface Answer<T> {
  readonly value?: T;
  readonly error?: Error;
}

const MOST_REMEMBERED = 12;

/** The latest answers, so that going back shows a page at once while it is asked for again. */
const remembered = new Map<string, unknown>();
const round = cell(0);

/** Asks again all that is on the screen. */
export const refresh = (): void => round.set(round.get() + 1);

/** For when earlier answers have become wrong, not merely old. */
export function forget(): void {
  remembered.clear();
  refresh();
}

function remember(key: string, value: unknown): void {
  remembered.delete(key);
  remembered.set(key, value);
  for (const old of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(old);
}

export function useAnswer<Question extends keyof Answers>(
  question: Question,
  query: Query = {},
): Answer<Answers[Question]> {
  const { id, ...rest } = query;
  const path = `${question}${id === undefined ? '' : `/${encodeURIComponent(`${id}`)}`}${searchOf(rest)}`;
  const key = `${token.use()} ${path}`;
  const [latest, setLatest] = useState<Answer<unknown> & { key?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const ask = async () => (embedded ? answerFromFile(embedded, question, query) : call(path, { signal }));
    ask().then(
      (value) => {
        remember(key, value);
        if (!signal.aborted) setLatest({ key, value });
      },
      (error: Error) => signal.aborted || setLatest({ key, error }),
    );
    return () => controller.abort();
  }, [key, round.use()]);
  return (latest.key === key ? latest : { value: remembered.get(key) }) as Answer<Answers[Question]>;
}

/** Asks again every so often, for as long as `isOn`. */
export function usePolling(isOn: boolean, milliseconds: number, trigger: unknown): void {
  useEffect(() => {
    const timer = isOn && !embedded ? setTimeout(refresh, milliseconds) : undefined;
    return () => clearTimeout(timer);
  }, [isOn, milliseconds, trigger]);
}
