import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { type TransferListItem, Worker } from 'node:worker_threads';
import PQueue from 'p-queue';
import { InputError } from '../kube/input-error.ts';
import type { TASKS } from './tasks.ts';

type Tasks = typeof TASKS;
export type TaskName = keyof Tasks;
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>['value'];

export interface TaskMessage {
  readonly id: number;
  readonly task: TaskName;
  readonly input: unknown;
}

export interface ReplyMessage {
  readonly id: number;
  readonly value?: unknown;
  readonly error?: { readonly name: string; readonly message: string; readonly stack?: string };
}

/** Past this, the thread that stores results is the limit, and each further worker only costs memory. */
const MOST_WORKERS = 8;
/** One task runs while the next waits at the worker, so that it never idles. */
const TASKS_PER_WORKER = 2;

export const defaultPoolSize = (): number => Math.min(availableParallelism(), MOST_WORKERS);

interface Thread {
  readonly worker: Worker;
  readonly waiting: Map<number, { resolve(value: unknown): void; reject(error: Error): void }>;
}

/** Worker threads, started on first use. One that dies fails its tasks, and a new one takes its place. */
export class Pool {
  readonly size: number;
  readonly #queue: PQueue;
  readonly #threads: (Thread | undefined)[];
  #nextId = 0;

  constructor(size = defaultPoolSize()) {
    this.size = size;
    this.#queue = new PQueue({ concurrency: size * TASKS_PER_WORKER });
    this.#threads = Array.from({ length: size });
  }

  /** Starts the workers now, so that they load while the caller does something else. */
  warmUp(): void {
    for (let n = 0; n < this.size; n++) this.#thread(n);
  }

  /** Resolves when a task would start at once. Awaiting it before each `run` bounds the work in flight. */
  async hasRoom(): Promise<void> {
    await this.#queue.onSizeLessThan(1);
  }

  /** Runs a task on the least busy worker. */
  run<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    transfer?: TransferListItem[],
  ): Promise<TaskOutput<Name>> {
    return this.#queue.add(() => {
      const loads = this.#threads.map((thread) => thread?.waiting.size ?? 0);
      return this.runOn(loads.indexOf(Math.min(...loads)), task, input, transfer);
    });
  }

  /** Runs a task on one worker, after those already sent to it, for work whose state lives there. */
  runOn<Name extends TaskName>(
    index: number,
    task: Name,
    input: TaskInput<Name>,
    transfer?: TransferListItem[],
  ): Promise<TaskOutput<Name>> {
    const { worker, waiting } = this.#thread(index);
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      worker.postMessage({ id, task, input } satisfies TaskMessage, transfer);
      waiting.set(id, { resolve, reject });
    });
  }

  async close(): Promise<void> {
    this.#queue.clear();
    for (const thread of this.#threads) thread?.waiting.clear();
    await Promise.all(this.#threads.map((thread) => thread?.worker.terminate()));
  }

  #thread(index: number): Thread {
    const running = this.#threads[index];
    if (running) return running;
    const worker = new Worker(createRequire(import.meta.url).resolve('#dist/worker.js'));
    const thread: Thread = { worker, waiting: new Map() };
    worker.on('message', ({ id, value, error }: ReplyMessage) => {
      const task = thread.waiting.get(id);
      thread.waiting.delete(id);
      if (!error) task?.resolve(value);
      else
        task?.reject(error.name === 'InputError' ? new InputError(error.message) : Object.assign(new Error(), error));
    });
    const fail = (cause: unknown) => {
      if (this.#threads[index] === thread) this.#threads[index] = undefined;
      for (const { reject } of thread.waiting.values()) reject(new Error(`a worker thread died: ${cause}`));
      thread.waiting.clear();
    };
    worker.on('error', fail).on('exit', (code) => fail(`exit code ${code}`));
    this.#threads[index] = thread;
    return thread;
  }
}
