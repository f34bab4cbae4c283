import { buildChain } from '../../admission/chain.ts';
import { openIndex } from '../../ingest/block.ts';
import type { Block } from '../../ingest/types.ts';
import type { Micros } from '../../kube/types.ts';
import type { BlockSpan } from '../../store/history.ts';
import type { SavedSpace } from '../../store/horizons.ts';
import type { Conclusion, VerdictRow } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import type { CallServer } from '../calls.ts';
import type { Pool, TaskInput, TaskName, TaskOutput } from '../pool.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { startOf } from './horizon.ts';
import { mergeNeeds, type Needs } from './needs.ts';
import type { Premises } from './premises.ts';
import { isShared, shardOf } from './router.ts';
import type { Advance } from './shard.ts';

/** Few enough that the rows and lines of a step die young. */
const BLOCKS_PER_STEP = 4;
/** Steps sent ahead, so that a worker with little to do in one need not wait for the others. */
const STEPS_AHEAD = 6;

export interface Setting {
  readonly pool: Pool;
  readonly store: Store;
  readonly cluster: string;
  readonly scenarios: readonly Scenario[];
  readonly calls: CallServer;
  /** Off for a run that only reports findings. Default: on. */
  readonly keepsVerdicts?: boolean;
  /** Set when what is true of the real cluster is left to another replay of this store. */
  readonly isSecondary?: boolean;
  /** Makes a replay fail at its next step. */
  readonly signal?: AbortSignal;
}

/** A stretch of history to replay. */
export interface Passage {
  /** The blocks that reach to `from` or later, by their first request. */
  readonly spans: readonly BlockSpan[];
  readonly from: Micros;
  readonly until: Micros;
  /** What comes before this is replayed for its state alone. */
  readonly emitFrom: Micros;
  /** When to take checkpoints, each with all those that are then to be kept. */
  readonly checkpoints?: ReadonlyMap<Micros, Micros[]>;
  /** Set when `conclude` will follow, so that a worker which is done early need not wait for the others. */
  readonly isFinal?: boolean;
  readonly onStep?: (parts: Advance[], time: Micros, fraction: number) => void;
}

let sessions = 0;

/** The shards of one cluster's replay, one in each worker, which split the namespaces between them. */
export class Shards {
  readonly #session = sessions++;
  readonly #setting: Setting;
  #count = 0;
  #concluding: Promise<TaskOutput<'conclude'>>[] | undefined;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  /** Starts them afresh, at the beginning of what history is left. */
  open({ minor, flags, logStart, dumped, dump }: Premises, needs: Needs): Promise<unknown> {
    const { pool, store, cluster, scenarios, calls, isSecondary, keepsVerdicts = true } = this.#setting;
    const steps = scenarios.flatMap((scenario) => buildChain(minor, flags, scenario.flags));
    const count = steps.some(({ proposed }) => proposed?.needsWholeCluster) ? 1 : pool.size;
    const common = {
      count,
      scenarios,
      minor,
      flags,
      needs,
      logStart,
      dumped,
      keepsVerdicts,
      keepsHistory: store.keepsHistory,
      isSecondary,
    };
    const start = startOf(store, cluster, scenarios);
    this.#count = count;
    return this.#each((index) => {
      const kept = dump.filter(
        ({ resource, namespace }) => isShared(resource, namespace, needs) || shardOf(namespace, count) === index,
      );
      const plan = { ...common, index, dump: kept, calls: calls.connect() };
      return pool.runOn(index, 'open', { session: this.#session, plan, start }, [plan.calls]);
    });
  }

  /** Feeds them the blocks in time order. Returns the needs that stopped them short, if any. */
  async play({
    spans,
    from,
    until,
    emitFrom,
    checkpoints = new Map(),
    isFinal,
    onStep,
  }: Passage): Promise<Needs | undefined> {
    const { store, signal } = this.#setting;
    const session = this.#session;
    const boundaries = spans.flatMap((span, n) =>
      n % BLOCKS_PER_STEP === 0 && n > 0 && span.from > from && span.from < until ? [span.from] : [],
    );
    const steps = [...new Set([...boundaries, ...checkpoints.keys(), until])].sort((a, b) => a - b);
    const sent: Promise<{ time: Micros; parts: Advance[] }>[] = [];
    let next = 0;
    for (const [n, time] of steps.entries()) {
      signal?.throwIfAborted();
      const blocks: TaskInput<'advance'>['blocks'] = [];
      for (let span = spans[next]; span && span.from < time; span = spans[++next]) {
        blocks.push({ index: store.history.index(span.id), payload: store.history.payload(span.id) });
      }
      const advancing = this.#onAll('advance', { session, blocks, until: time, emitFrom });
      const keep = checkpoints.get(time);
      const saving = keep && this.#onAll('checkpoint', { session, keep });
      const step = Promise.all([advancing, saving]).then(([parts]) => ({ time, parts }));
      // It is awaited in its turn; until then a failure must not count as unhandled.
      step.catch(() => {});
      sent.push(step);
      this.#concluding =
        isFinal && time === until
          ? Array.from({ length: this.#count }, (_, index) => this.#concludeSome(index))
          : undefined;

      while (sent.length > (n === steps.length - 1 ? 0 : STEPS_AHEAD)) {
        const done = await (sent.shift() as (typeof sent)[number]);
        const needs = done.parts.flatMap((part) => part.needs ?? []);
        if (needs.length > 0) return mergeNeeds(needs);
        onStep?.(done.parts, done.time, (n + 1 - sent.length) / steps.length);
      }
    }
    return undefined;
  }

  rewind(time: Micros): Promise<unknown> {
    return this.#onAll('rewind', { session: this.#session, time });
  }

  async conclude(take: (part: Conclusion) => void): Promise<void> {
    const first = this.#concluding;
    this.#concluding = undefined;
    const drains = Array.from({ length: this.#count }, async (_, index) => {
      for (let next = first?.[index] ?? this.#concludeSome(index); ; ) {
        const part = await next;
        if (!part.isLast) next = this.#concludeSome(index);
        take(part);
        if (part.isLast) return;
      }
    });
    // After a failure the shards are opened again, and none may still be asked for its conclusions then.
    await Promise.allSettled(drains);
    await Promise.all(drains);
  }

  #concludeSome(index: number): Promise<TaskOutput<'conclude'>> {
    const asking = this.#setting.pool.runOn(index, 'conclude', { session: this.#session });
    asking.catch(() => {});
    return asking;
  }

  tryOut(block: Block): Promise<VerdictRow[]> {
    const owner = shardOf(openIndex(block.index).namespaces[0] ?? '', this.#count);
    return this.#setting.pool.runOn(owner, 'tryOut', { session: this.#session, block });
  }

  /** The whole state, serialized. */
  async spaces(): Promise<SavedSpace[]> {
    const [session, count] = [this.#session, this.#count];
    return (await this.#each((index) => this.#setting.pool.runOn(index, 'spaces', { session, index, count }))).flat();
  }

  async close(): Promise<void> {
    await this.#onAll('close', { session: this.#session });
  }

  #onAll<Name extends TaskName>(task: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>[]> {
    return this.#each((index) => this.#setting.pool.runOn(index, task, input));
  }

  #each<T>(work: (index: number) => Promise<T>): Promise<T[]> {
    return Promise.all(Array.from({ length: this.#count }, (_, index) => work(index)));
  }
}
