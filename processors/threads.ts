import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';

/** Past this, the thread that stores results is the limit, and each further worker only costs memory. */
const MOST_WORKERS = 8;

export const defaultPoolSize = (): number => Math.min(availableParallelism(), MOST_WORKERS);

const early: Worker[] = [];

const start = (entry: string) =>
  new Worker(createRequire(import.meta.url).resolve('#dist/main.js'), { workerData: entry });

/** Starts a worker for a pool to come, so that it loads while the command does. If none takes it, it holds nothing up. */
export function startEarly(): void {
  const worker = start('worker');
  worker.unref();
  early.push(worker);
}

/** @param entry The file in `dist/` that the thread runs. */
export function startThread(entry: string): Worker {
  const worker = (entry === 'worker' && early.pop()) || start(entry);
  worker.ref();
  return worker;
}
