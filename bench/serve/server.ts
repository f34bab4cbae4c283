import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Status } from '../../processors/service/status.ts';
import { kubeWhatif } from '../bench.ts';
import type { Topic } from './broker.ts';

export type Get = <T>(path: string) => Promise<T>;

/** Runs some work while `serve` reads a topic into a new database. */
export async function withServer<T>(
  folder: string,
  { brokers, name }: Topic,
  work: (get: Get) => Promise<T>,
): Promise<T> {
  const own = mkdtempSync(join(folder, 'serve-'));
  const [program = '', ...args] = kubeWhatif(
    'serve',
    `--db=${own}/history.db`,
    '--port=0',
    `--brokers=${brokers}`,
    `--topic=${name}`,
  );
  const server = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(server, 'exit');
  try {
    const [first] = await once(createInterface(server.stderr), 'line');
    const { url } = JSON.parse(first);
    return await work(async (path) => {
      const response = await fetch(url + path);
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return (path === '/metrics' ? response.text() : response.json()) as never;
    });
  } finally {
    server.kill();
    await exited;
    rmSync(own, { recursive: true });
  }
}

/** Does something again and again until every message is stored and judged. */
export async function untilJudged(
  get: Get,
  { messages }: Topic,
  meanwhile?: (share: number) => Promise<unknown>,
): Promise<void> {
  for (;;) {
    const { caughtUp, events, deadLetters } = await get<Status>('/v1/status');
    if (caughtUp && events + deadLetters >= messages) return;
    await Promise.all([meanwhile?.(events / messages), sleep(50)]);
  }
}

/** Gives a function that asks for the next page, of all verdicts and of denials in turn, and notes how long it took. */
export function pager(get: Get, millis: number[]): () => Promise<void> {
  const walks = ['', 'scenario=restricted&verdict=deny&'].map((filter) => ({ filter, cursor: '' }));
  return async () => {
    const walk = walks[millis.length % 2] as (typeof walks)[number];
    const start = performance.now();
    const { next } = await get<{ next: string | null }>(`/v1/verdicts?${walk.filter}cursor=${walk.cursor}`);
    millis.push(performance.now() - start);
    walk.cursor = next ?? '';
  };
}
