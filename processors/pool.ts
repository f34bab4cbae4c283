import type { TransferListItem, Worker } from 'node:worker_threads';
import PQueue from 'p-queue';
import { InputError } from '../kube/input-error.ts';
import type { ReplyMessage, TaskList, TaskMessage } from './answer-tasks.ts';
import type { TASKS } from './tasks.ts';
import { defaultPoolSize, startThread } from './threads.ts';

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends keyof Tasks, Tasks extends TaskList = typeof TASKS> = Parameters<Tasks[Name]>[0];
export type TaskOutput<Name extends keyof Tasks, Tasks extends TaskList = typeof TASKS> = Awaited<
  ReturnType<Tasks[Name]>
>['value'];

export interface PoolOptions {
  /** The script in `dist/` that each thread runs. Default: `worker`, which answers `TASKS`. */
  readonly entry?: string;
  /** Default: 2, so that one task runs while the next waits at the worker, which then never idles. */
  readonly tasksPerWorker?: number;
  /** Called when a thread ends that the pool did not end. */
  readonly onDeath?: (cause: unknown) => void;
}

interface Thread {
  readonly worker: Worker;
  readonly waiting: Map<number, { resolve(value: unknown): void; reject(error: Error): void }>;
}

/** Worker threads, started on first use. One that dies fails its tasks, and a new one takes its place. */
export class Pool<Tasks extends TaskList = typeof TASKS> {
  readonly size: number;
  readonly #queue: PQueue;
  readonly #threads: (Thread | undefined)[];
  readonly #options: PoolOptions;
  #nextId = 0;

  constructor(size = defaultPoolSize(), options: PoolOptions = {}) {
    this.#options = options;
    this.size = size;
    this.#queue = new PQueue({ concurrency: size * (options.tasksPerWorker ?? 2) });
    this.#threads = Array.from({ length: size });
  }

  /** Starts the workers now, so that they load while the caller does something else. */
  warmUp(count = this.size): void {
    for (let n = 0; n < count; n++) this.#thread(n);
  }

  /** Resolves when a task would start at once. Awaiting it before each `run` bounds the work in flight. */
  async hasRoom(): Promise<void> {
    await this.#queue.onSizeLessThan(1);
  }

  /** Runs a task on the least busy worker. */
  run<Name extends keyof Tasks & string>(
    task: Name,
    input: TaskInput<Name, Tasks>,
    transfer?: TransferListItem[],
  ): Promise<TaskOutput<Name, Tasks>> {
    return this.#queue.add(() => {
      const loads = this.#threads.map((thread) => thread?.waiting.size ?? 0);
      return this.runOn(loads.indexOf(Math.min(...loads)), task, input, transfer);
    });
  }

  /** Runs a task on one worker, after those already sent to it, for work whose state lives there. */
  runOn<Name extends keyof Tasks & string>(
    index: number,
    task: Name,
    input: TaskInput<Name, Tasks>,
    transfer?: TransferListItem[],
  ): Promise<TaskOutput<Name, Tasks>> {
    const { worker, waiting } = this.#thread(index);
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      worker.postMessage({ id, task, input } satisfies TaskMessage, transfer);
      waiting.set(id, { resolve, reject });
    });
  }

  /** Resolves when no task given to `run` is left. */
  onIdle(): Promise<void> {
    return this.#queue.onIdle();
  }

  async close(): Promise<void> {
    this.#queue.clear();
    const threads = [...this.#threads];
    this.#threads.fill(undefined);
    for (const thread of threads) thread?.waiting.clear();
    await Promise.all(threads.map((thread) => thread?.worker.terminate()));
  }

  #thread(index: number): Thread {
    const running = this.#threads[index];
    if (running) return running;
    const worker = startThread(this.#options.entry ?? 'worker');
    const thread: Thread = { worker, waiting: new Map() };
    worker.on('message', ({ id, value, error }: ReplyMessage) => {
      const task = thread.waiting.get(id);
      thread.waiting.delete(id);
      if (!error) task?.resolve(value);
      else
        task?.reject(error.name === 'InputError' ? new InputError(error.message) : Object.assign(new Error(), error));
    });
    const fail = (cause: unknown) => {
      if (this.#threads[index] === thread) {
        this.#threads[index] = undefined;
        this.#options.onDeath?.(cause);
      }
      for (const { reject } of thread.waiting.values()) reject(new Error(`a worker thread died: ${cause}`));
      thread.waiting.clear();
    };
    worker.on('error', fail).on('exit', (code) => fail(`exit code ${code}`));
    this.#threads[index] = thread;
    return thread;
  }
}
