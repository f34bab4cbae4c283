import type { Block } from '../../ingest/types.ts';
import type { Micros } from '../../kube/types.ts';
import type { VerdictRow } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import { type CallServer, serveCalls } from '../calls.ts';
import type { Pool } from '../pool.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { Session } from './session.ts';
import type { Setting } from './shards.ts';

export interface ReplayOptions extends Pick<Setting, 'keepsVerdicts' | 'isSecondary' | 'signal'> {
  /** Keeps checkpoints, so that a late event is replayed from shortly before it and not from the start. */
  readonly isLive?: boolean;

  /** Where the user said that webhooks run. Nothing else is ever called. */
  readonly endpoints?: ReadonlyMap<string, URL>;
  readonly onProgress?: (fraction: number, cluster: string) => void;
}

/** Derives verdicts and findings for some scenarios from a store's history, and keeps them up with it. */
export class Replayer {
  readonly #sessions = new Map<string, Session>();
  readonly #open: (cluster: string) => Session;
  readonly #store: Store;
  readonly #calls: CallServer;

  constructor(pool: Pool, store: Store, scenarios: readonly Scenario[], options: ReplayOptions = {}) {
    this.#store = store;
    const calls = serveCalls(options.endpoints ?? new Map());
    this.#calls = calls;
    this.#open = (cluster) => new Session({ ...options, pool, store, cluster, scenarios, calls });
  }

  /**
   * Judges all that has been appended since the last call, up to a time. One call at a time; appends may go on meanwhile.
   * After a failure, such as a worker's death, the next call starts afresh.
   */
  async catchUp(until: Micros = Number.POSITIVE_INFINITY): Promise<void> {
    await this.judge(until);
    await this.conclude();
  }

  /** The first half of `catchUp`: verdicts. It costs what the new requests do. */
  async judge(until: Micros): Promise<void> {
    for (const cluster of this.#store.inputs.clusterNames()) await this.#session(cluster).catchUp(until);
  }

  /** The second half: findings. After a cluster-wide change, it costs what the whole cluster does. */
  async conclude(): Promise<void> {
    for (const session of this.#sessions.values()) await session.conclude();
  }

  /** Judges a block's requests as if they came next, and keeps nothing of them. Not during a `catchUp`. */
  tryOut(block: Block): Promise<VerdictRow[]> {
    return this.#session(block.cluster).tryOut(block);
  }

  async close(): Promise<void> {
    this.#calls.close();
    await Promise.all([...this.#sessions.values()].map((session) => session.close()));
  }

  #session(cluster: string): Session {
    const session = this.#sessions.get(cluster) ?? this.#open(cluster);
    this.#sessions.set(cluster, session);
    return session;
  }
}
