import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';

/** Past this, the thread that stores results is the limit, and each further worker only costs memory. */
const MOST_WORKERS = 8;

export const defaultPoolSize = (): number => Math.min(availableParallelism(), MOST_WORKERS);

/** The launcher is bundled apart from the commands, so its workers reach them through the global object. */
const shared: typeof globalThis & { earlyWorkers?: Worker[] } = globalThis;

const start = (entry: string, launcher = createRequire(import.meta.url).resolve('#dist/main.js')) =>
  new Worker(launcher, { workerData: entry });

/** Starts workers for a pool to come, so that they load while the command does. One that is not taken holds nothing up. */
export function startEarly(launcher: string, count: number): void {
  shared.earlyWorkers = Array.from({ length: count }, () => start('worker', launcher));
  for (const worker of shared.earlyWorkers) worker.unref();
}

/** @param entry The script in `dist/` that the thread runs. */
export function startThread(entry: string): Worker {
  const worker = (entry === 'worker' && shared.earlyWorkers?.pop()) || start(entry);
  worker.ref();
  return worker;
}
