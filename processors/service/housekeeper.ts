import { setTimeout as sleep } from 'node:timers/promises';
import { formatTime } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { Store } from '../../store/store.ts';
import { serveCalls } from '../calls.ts';
import type { Pool } from '../pool.ts';
import { expire } from './expiry.ts';
import { log } from './log.ts';

const HOUR = 3_600_000;
const PAUSE = 1000;
/** A live stream makes a few blocks a second. Merging starts when a cluster has this many small ones. */
const FEWEST_MERGED = 200;
/** As stored. History shrinks about 20 to 1, so a merged block comes out near the size of a full one. */
const MERGED_BYTES = 256 * 1024;

export interface HousekeeperOptions {
  readonly pool: Pool;
  readonly store: Store;
  readonly endpoints: ReadonlyMap<string, URL>;
  readonly retention: Micros | undefined;
  /** Whether everything stored has been judged and sent on, and no backlog is waiting. */
  readonly isQuiet: () => boolean;
}

/** Keeps a database that is written for months in shape: merges small blocks, and deletes what has expired. */
export class Housekeeper {
  readonly #options: HousekeeperOptions;
  readonly #stopping = new AbortController();
  readonly #finished: Promise<void>;
  /** By cluster: the id up to which blocks have been merged. */
  readonly #merged = new Map<string, number>();
  #nextExpiry = 0;

  constructor(options: HousekeeperOptions) {
    this.#options = options;
    this.#finished = this.#run();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#finished;
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopping;
    for (let pause = PAUSE; !signal.aborted; ) {
      try {
        await sleep(pause, undefined, { signal });
        const isDue = Date.now() >= this.#nextExpiry;
        if (isDue) this.#nextExpiry = Date.now() + HOUR;
        for (const { name } of this.#options.store.history.clusters()) {
          await this.#merge(name);
          if (isDue) await this.#expire(name);
        }
        pause = PAUSE;
      } catch (error) {
        if (!signal.aborted) log('error', `housekeeping failed: ${(error as Error).message}`);
        pause = 60 * PAUSE;
      }
    }
  }

  async #whenQuiet<T>(work: () => T): Promise<T> {
    while (!this.#options.isQuiet()) await sleep(20, undefined, { signal: this.#stopping.signal });
    return work();
  }

  async #merge(cluster: string): Promise<void> {
    const { pool, store } = this.#options;
    const { history } = store;
    const small = history.smallBlocks(cluster, this.#merged.get(cluster) ?? 0, MERGED_BYTES / 8, 10 * FEWEST_MERGED);
    if (small.length < FEWEST_MERGED) return;
    const ids = small.filter(({ total }) => total <= MERGED_BYTES).map(({ id }) => id);
    const blocks = ids.map((id) => ({ index: history.index(id), payload: history.payload(id) }));
    const merged = await pool.run('merge', { cluster, blocks });
    // Replay tells new blocks by their ids, and reads those that it has listed, so it must be done with them all.
    await this.#whenQuiet(() => merged && history.replace(ids, merged));
    this.#merged.set(cluster, ids.at(-1) ?? 0);
  }

  async #expire(cluster: string): Promise<void> {
    const { pool, store, endpoints, retention } = this.#options;
    if (!retention) return;
    const end = await this.#whenQuiet(() => store.history.clusters().find(({ name }) => name === cluster)?.to ?? 0);
    const time = Math.min(Date.now() * 1000 - retention, end + 1);
    store.feeds.expireDeadLetters(time);
    const calls = serveCalls(endpoints);
    const setting = { pool, store, cluster, scenarios: store.inputs.scenarios(), calls, signal: this.#stopping.signal };
    const hasExpired = await expire(setting, time).finally(() => calls.close());
    if (hasExpired) log('info', 'history has expired', { cluster, before: formatTime(time) });
  }
}
