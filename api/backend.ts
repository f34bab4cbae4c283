import { setTimeout as sleep } from 'node:timers/promises';
import { Pool, type TaskInput, type TaskOutput } from '../processors/pool.ts';
import type { ServiceConfig } from '../processors/service/config.ts';
import type { ENGINE_TASKS } from './engine-thread.ts';
import type { QUERY_TASKS } from './query-thread.ts';

type EngineTasks = typeof ENGINE_TASKS;

/** This many questions run at once. A thread past the first starts only when the others are busy. */
const QUERY_THREADS = 6;
const READERS_GRACE = 5000;

/** The threads behind the routes: one engine, and readers of the database. */
export class Backend {
  /** Undefined in the ingest role. */
  readonly db: string | undefined;
  readonly queries = new Pool<typeof QUERY_TASKS>(QUERY_THREADS, {
    entry: 'query',
    tasksPerWorker: 1,
  });
  readonly #config: ServiceConfig;
  readonly #engine: Pool<EngineTasks>;

  /** @param onDeath Called if the engine's thread ends by itself. */
  constructor(config: ServiceConfig, onDeath: (cause: unknown) => void) {
    this.db = 'database' in config.output ? config.output.database.path : undefined;
    this.#config = config;
    this.#engine = new Pool(1, { entry: 'engine', onDeath });
  }

  async start(): Promise<void> {
    await this.engine('start', this.#config);
    if (this.db) this.queries.warmUp(1);
  }

  engine<Name extends keyof EngineTasks>(
    task: Name,
    input: TaskInput<Name, EngineTasks>,
  ): Promise<TaskOutput<Name, EngineTasks>> {
    return this.#engine.runOn(0, task, input);
  }

  /** The readers go first, so that the writer closes last and can fold the write-ahead log into the database. */
  async stop(): Promise<void> {
    // Ending a thread that is inside SQLite can abort the process.
    const closed = this.queries.onIdle().then(() => this.queries.close());
    await Promise.race([closed, sleep(READERS_GRACE, undefined, { ref: false })]);
    await this.engine('stop', undefined).catch(() => {});
    await Promise.all([this.#engine.close(), closed]);
  }
}
