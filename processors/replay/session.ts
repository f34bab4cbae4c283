import { hash, randomUUID } from 'node:crypto';
import { buildChain, DEFAULT_FLAGS, NEWEST_MINOR } from '../../admission/chain.ts';
import { openIndex } from '../../ingest/block.ts';
import type { Block } from '../../ingest/types.ts';
import type { Micros } from '../../kube/types.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { BlockSpan } from '../../store/history.ts';
import { REAL, type Scope, type VerdictRow } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import type { CallServer } from '../calls.ts';
import type { Pool, TaskInput, TaskName, TaskOutput } from '../pool.ts';
import { type Scenario, setsOnlyLevels } from '../scenario/scenario.ts';
import { dumpEvents } from '../state/dump-events.ts';
import { checkpointsDue, thinned } from './checkpoint-times.ts';
import { mergeNeeds, type Needs, NO_NEEDS } from './needs.ts';
import type { ReplayOptions } from './replayer.ts';
import { isShared, shardOf } from './router.ts';
import type { Advance } from './shard.ts';

const BLOCKS_PER_STEP = 16;
/** Steps sent ahead, so that a worker with little to do in one need not wait for the others. */
const STEPS_AHEAD = 3;

type Options = ReplayOptions & { readonly calls: CallServer };

interface Opened {
  readonly minor: number;
  readonly logStart: Micros;
  readonly basis: string;
}

let sessions = 0;

/** The version to model: the one given, else the one that the log shows, else the newest known. */
export function minorOf(store: Store, cluster: string): { minor: number; source: 'flag' | 'log' | 'default' } {
  const given = store.inputs.server().minor;
  const seen = store.history.clusters().find(({ name }) => name === cluster)?.minor;
  if (given !== undefined) return { minor: given, source: 'flag' };
  return seen ? { minor: seen, source: 'log' } : { minor: NEWEST_MINOR, source: 'default' };
}

/** The replay of one cluster, spread over the pool by namespace. It remembers how far it has come. */
export class Session {
  readonly id = sessions++;
  readonly #pool: Pool;
  readonly #store: Store;
  readonly #scenarios: readonly Scenario[];
  readonly #options: Options;
  readonly #scope: Scope;
  #needs: Needs;
  #shards = 0;
  /** What the shards were opened with. Undefined while they hold nothing of use. */
  #opened: Opened | undefined;
  #checkpoints: Micros[] = [];
  /** The shards have played every request before this time, of the blocks up to `lastBlock`. */
  #played: Micros = 0;
  #lastBlock = 0;
  #isWhole = true;
  /** The last moment at which a dump has something to say. Negative without a dump. */
  #dumpEnd: Micros = -1;

  constructor(pool: Pool, store: Store, cluster: string, scenarios: readonly Scenario[], options: Options) {
    this.#pool = pool;
    this.#store = store;
    this.#scenarios = scenarios;
    this.#options = options;
    this.#scope = {
      cluster,
      scenarios: [...scenarios.map(({ name }) => name), ...(options.isSecondary ? [] : [REAL])],
    };
    this.#needs = { ...NO_NEEDS, everyResource: !scenarios.every(setsOnlyLevels) };
  }

  async catchUp(limit: Micros): Promise<void> {
    try {
      while (!(await this.#tryCatchUp(limit)));
    } catch (error) {
      this.#opened = undefined;
      throw error;
    }
  }

  async tryOut(block: Block): Promise<VerdictRow[]> {
    if (!this.#opened) await this.catchUp(Number.POSITIVE_INFINITY);
    const worker = shardOf(openIndex(block.index).namespaces[0] ?? '', this.#shards);
    return this.#pool.runOn(worker, 'tryOut', { session: this.id, block }).catch((error) => {
      this.#opened = undefined;
      throw error;
    });
  }

  async close(): Promise<void> {
    this.#opened = undefined;
    await this.#onAll('close', { session: this.id });
  }

  /** Returns false when it must start again, because a policy needs more of the history kept. */
  async #tryCatchUp(limit: Micros): Promise<boolean> {
    const { history, results } = this.#store;
    const { cluster } = this.#scope;
    const lastBlock = history.lastBlockId();
    const tally = history.clusters().find(({ name }) => name === cluster);
    const [minor, logStart] = [minorOf(this.#store, cluster).minor, tally?.from ?? Number.MAX_SAFE_INTEGER];
    const late = history.earliestAfter(cluster, this.#lastBlock) ?? Number.POSITIVE_INFINITY;
    const from = late >= this.#played ? this.#played : this.#checkpoints.findLast((time) => time <= late);
    // Any write from before a dump bears on which objects were there at the start, and so on all that follows.
    if (late <= this.#dumpEnd) this.#needs = { ...this.#needs, elders: [] };
    const isBeforeDump = late <= this.#dumpEnd && late < this.#played;
    const isOpen = this.#opened?.minor === minor && this.#opened.logStart === logStart && !isBeforeDump;
    const end = Math.max(tally?.to ?? 0, 0) + 1;
    if (isOpen && late === Number.POSITIVE_INFINITY && Math.min(limit, end) <= this.#played) return true;

    // Nothing may be awaited before the blocks are listed: one stored meanwhile would count as played.
    const start = isOpen && from !== undefined ? from : 0;
    const spans = history.spans(cluster, start);
    const work =
      start === 0
        ? this.#open(minor, logStart)
        : start < this.#played && this.#onAll('rewind', { session: this.id, time: start });
    const [{ basis }, dumpEnd] = [this.#opened as Opened, this.#dumpEnd];
    const unsettled = this.#firstUnsettled(basis);
    const emitFrom = start === 0 && unsettled <= dumpEnd ? 0 : unsettled;
    results.rewind(this.#scope, emitFrom, lastBlock, basis);
    this.#checkpoints = this.#checkpoints.filter((time) => time <= start);
    this.#lastBlock = lastBlock;
    await work;

    // A dump that is newer than the log tells how things stand at the end.
    const logEnd = Math.max(Math.min(limit, end), emitFrom, start);
    const until = limit >= end ? Math.max(logEnd, dumpEnd + 1) : logEnd;
    const due = this.#options.isLive ? checkpointsDue(this.#checkpoints.at(-1) ?? 0, start, logEnd) : [];
    const needs = await this.#play(spans, start, until, due, emitFrom);
    if (needs) {
      this.#needs = needs;
      this.#opened = undefined;
      return false;
    }
    const conclusions = await this.#onAll('conclude', { session: this.id });
    const scenarios = new Set(this.#scope.scenarios);
    const ours = conclusions.map((part) => ({
      ...part,
      summaries: part.summaries.filter((row) => scenarios.has(row.scenario)),
    }));
    results.conclude(this.#scope, ours, this.#isWhole);
    this.#played = until;
    this.#isWhole = false;
    return true;
  }

  /** The time up to which the stored verdicts still hold. They are replayed for their state, but not written again. */
  #firstUnsettled(basis: string): Micros {
    const { cluster, scenarios } = this.#scope;
    const progress = this.#store.results.progress().filter((row) => row.cluster === cluster && row.basis === basis);
    const times = scenarios.map((scenario) => {
      const { until = 0, lastBlock = 0 } = progress.find((row) => row.scenario === scenario) ?? {};
      return until && Math.min(until, this.#store.history.earliestAfter(cluster, lastBlock) ?? until);
    });
    return Math.min(...times);
  }

  #open(minor: number, logStart: Micros): Promise<unknown> {
    const { inputs } = this.#store;
    const { keepsVerdicts = true, calls, endpoints } = this.#options;
    const [scenarios, needs] = [this.#scenarios, this.#needs];
    const flags = { ...DEFAULT_FLAGS, ...inputs.server() };
    const dump = inputs.dump(this.#scope.cluster);
    const dumped = [...new Set(dump.map(({ resource }) => resource))];
    const steps = scenarios.flatMap((scenario) => buildChain(minor, flags, scenario.flags));
    const count = steps.some(({ proposed }) => proposed?.needsWholeCluster) ? 1 : this.#pool.size;
    const events = dumpEvents(dump, logStart);
    // What a called webhook answers may change from one run to the next.
    const inputsSeen = [
      manifest.version,
      minor,
      flags,
      dump.length,
      events.map(({ time }) => time),
      endpoints?.size && randomUUID(),
    ];
    this.#opened = {
      minor,
      logStart,
      basis: hash('sha256', JSON.stringify(inputsSeen)),
    };
    this.#dumpEnd = events.at(-1)?.time ?? -1;
    this.#shards = count;
    this.#checkpoints = [];
    this.#isWhole = true;
    return Promise.all(
      Array.from({ length: count }, (_, index) => {
        const kept = dump.filter(
          ({ resource, namespace }) => isShared(resource, namespace, needs) || shardOf(namespace, count) === index,
        );
        const port = calls.connect();
        const plan = {
          index,
          count,
          scenarios,
          minor,
          flags,
          needs,
          logStart,
          dumped,
          dump: kept,
          keepsVerdicts,
          keepsHistory: !this.#store.isScratch,
          calls: port,
        };
        return this.#pool.runOn(index, 'open', { session: this.id, plan }, [port]);
      }),
    );
  }

  /** Feeds the shards the blocks in time order, and stores what they find. Returns the needs that stopped them, if any. */
  async #play(
    spans: readonly BlockSpan[],
    from: Micros,
    until: Micros,
    due: Micros[],
    emitFrom: Micros,
  ): Promise<Needs | undefined> {
    const { history, results } = this.#store;
    const boundaries = spans.flatMap((span, n) =>
      n % BLOCKS_PER_STEP === 0 && n > 0 && span.from > from && span.from < until ? [span.from] : [],
    );
    const steps = [...new Set([...boundaries, ...due, until])].sort((a, b) => a - b);
    const sent: Promise<{ time: Micros; parts: Advance[] }>[] = [];
    let next = 0;
    for (const [n, time] of steps.entries()) {
      this.#options.signal?.throwIfAborted();
      const blocks: TaskInput<'advance'>['blocks'] = [];
      for (let span = spans[next]; span && span.from < time; span = spans[++next]) {
        blocks.push({ index: history.index(span.id), payload: history.payload(span.id) });
      }
      const advancing = this.#onAll('advance', { session: this.id, blocks, until: time, emitFrom });
      if (due.includes(time)) this.#checkpoints = thinned([...this.#checkpoints, time], until);
      const saving = due.includes(time) && this.#onAll('checkpoint', { session: this.id, keep: this.#checkpoints });
      const step = Promise.all([advancing, saving]).then(([parts]) => ({ time, parts }));
      // It is awaited in its turn; until then a failure must not count as unhandled.
      step.catch(() => {});
      sent.push(step);

      while (sent.length > (n === steps.length - 1 ? 0 : STEPS_AHEAD)) {
        const done = await (sent.shift() as (typeof sent)[number]);
        const needs = done.parts.flatMap((part) => part.needs ?? []);
        if (needs.length > 0) return mergeNeeds(needs);
        const parts = this.#options.isSecondary
          ? done.parts.map((part) => ({ ...part, facts: part.facts.filter(({ scenario }) => scenario !== REAL) }))
          : done.parts;
        results.advance(this.#scope, parts, done.time);
        this.#options.onProgress?.((n + 1 - sent.length) / steps.length, this.#scope.cluster);
      }
    }
    return undefined;
  }

  #onAll<Name extends TaskName>(task: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>[]> {
    return Promise.all(Array.from({ length: this.#shards }, (_, index) => this.#pool.runOn(index, task, input)));
  }
}
