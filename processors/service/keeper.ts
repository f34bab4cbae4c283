import type { Offset } from '../../ingest/kafka/delivery.ts';
import type { Position } from '../../ingest/kafka/positions.ts';
import type { Batch, Block } from '../../ingest/types.ts';
import { InputError } from '../../kube/input-error.ts';
import { Store } from '../../store/store.ts';
import type { Pool } from '../pool.ts';
import { lineOf, type VerdictLine } from '../replay/verdict-row.ts';
import type { DatabaseConfig } from './config.ts';
import { withoutExpired } from './expiry.ts';
import { Housekeeper } from './housekeeper.ts';
import type { Sink } from './intake.ts';
import { Lanes } from './lanes.ts';
import { Unavailable } from './unavailable.ts';
import { VerdictFeed, type VerdictFeedOptions } from './verdict-feed.ts';
import { Watermark } from './watermark.ts';

export interface KeeperOptions {
  /** The partitions that are being read now. */
  readonly positions: () => readonly Position[];
  readonly isIdle: () => boolean;
  readonly feed?: VerdictFeedOptions;
}

/** The one writer of a service's database: it stores what comes in, and keeps the verdicts up with it. */
export class Keeper implements Sink {
  readonly job = 'write to the database';
  readonly store: Store;
  readonly lanes: Lanes;
  readonly #pool: Pool;
  readonly #feed: VerdictFeed | undefined;
  readonly #housekeeper: Housekeeper;
  readonly #watermark = new Watermark();

  constructor(
    pool: Pool,
    { path, endpoints: urls, retention }: DatabaseConfig,
    { positions, isIdle, feed }: KeeperOptions,
  ) {
    this.#pool = pool;
    this.store = new Store({ mode: 'write', path });
    this.#feed = feed && new VerdictFeed(this.store, feed);
    const endpoints = new Map([...urls].map(([name, url]) => [name, new URL(url)]));
    const limit = () => this.#watermark.limit(positions());
    this.lanes = new Lanes(pool, this.store, {
      endpoints,
      limit,
      isIdle,
      onJudged: () => this.#feed?.wake(),
    });
    const isQuiet = () => limit() === Number.POSITIVE_INFINITY && this.isCaughtUp;
    this.#housekeeper = new Housekeeper({ pool, store: this.store, endpoints, retention, isQuiet });
  }

  get failures(): (string | undefined)[] {
    return [...this.lanes.all.map(({ failure }) => failure), this.#feed?.failure];
  }

  get isCaughtUp(): boolean {
    const { lanes } = this;
    return !lanes.isChanging && lanes.all.every(({ isCaughtUp }) => isCaughtUp) && (this.#feed?.isCaughtUp ?? true);
  }

  /** One transaction holds the requests and the offsets that they came from, so each is stored exactly once. */
  write(batches: readonly Batch[], offsets: readonly Offset[]): void {
    const { db, history, feeds } = this.store;
    db.transaction(() => {
      for (const batch of batches.map((one) => withoutExpired(one, this.store))) {
        history.append(batch);
        feeds.addDeadLetters(batch.unreadable, Date.now() * 1000);
      }
      for (const offset of offsets) feeds.saveOffset(offset);
    });
    this.#watermark.note(batches, offsets);
    this.lanes.wake();
  }

  /** Does what `--state` does. Resolves to the number of objects. */
  async addDump(cluster: string, bytes: Uint8Array): Promise<number> {
    const dump = await this.#pool.run('readState', bytes);
    if (dump.length === 0) throw new InputError('the body holds no Kubernetes object');
    await this.lanes.restartAfter(() => this.store.inputs.addDump(cluster, dump));
    return dump.length;
  }

  /** The verdicts of every scenario on a request that is not stored. */
  async tryOut(block: Block): Promise<VerdictLine[]> {
    const { all, isChanging } = this.lanes;
    if (isChanging || !all.every(({ isLive }) => isLive)) throw new Unavailable('a scenario is still being replayed');
    const rows = await Promise.all(all.map((lane) => lane.between((replayer) => replayer.tryOut(block))));
    return rows.flat().map((row) => lineOf({ ...row, cluster: block.cluster }));
  }

  async close(): Promise<void> {
    await Promise.all([this.#housekeeper.stop(), this.lanes.close()]);
    await this.#feed?.stop();
    this.store.close();
  }
}
