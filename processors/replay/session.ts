import { randomUUID } from 'node:crypto';
import type { Block } from '../../ingest/types.ts';
import type { Micros } from '../../kube/types.ts';
import { REAL, type Scope, type VerdictRow } from '../../store/results.ts';
import { setsOnlyLevels } from '../scenario/scenario.ts';
import { checkpointsDue, frontOf } from './checkpoint-times.ts';
import { type Needs, NO_NEEDS } from './needs.ts';
import { beginningOf, isRealityRecorded, minorOf, premisesOf } from './premises.ts';
import type { ReplayOptions } from './replayer.ts';
import { type Setting, Shards } from './shards.ts';

const NEVER = Number.POSITIVE_INFINITY;

/** The replay of one cluster. It remembers how far it has come, and goes back when an earlier request turns up. */
export class Session {
  readonly #setting: Setting & ReplayOptions;
  readonly #shards: Shards;
  readonly #scope: Scope;
  #needs: Needs;
  /** What the shards were opened with. Undefined while they hold nothing of use. */
  #opened: { minor: number; beginning: Micros } | undefined;
  #basis = '';
  #dumpEnd: Micros = -1;
  #checkpoints: Micros[] = [];
  /** The shards have played every request before this time, of the blocks up to `lastBlock`. */
  #played: Micros = 0;
  #lastBlock = 0;
  #isConcluded = true;
  /** Whether nothing has been concluded since the shards were opened. */
  #isFresh = true;

  constructor(setting: Setting & ReplayOptions) {
    const { store, cluster, scenarios, isLive } = setting;
    const isSecondary = setting.isSecondary || (!isLive && isRealityRecorded(store, cluster));
    this.#setting = setting;
    this.#shards = new Shards({ ...setting, isSecondary });
    this.#scope = { cluster, scenarios: [...scenarios.map(({ name }) => name), ...(isSecondary ? [] : [REAL])] };
    this.#needs = { ...NO_NEEDS, everyResource: !scenarios.every(setsOnlyLevels) };
  }

  catchUp(limit: Micros): Promise<void> {
    return this.#orStartAfresh(async () => {
      while (!(await this.#tryCatchUp(limit)));
    });
  }

  /** Brings findings and summaries up to where `catchUp` has come. */
  conclude(): Promise<void> {
    return this.#orStartAfresh(async () => {
      if (this.#isConcluded || !this.#opened) return;
      const { results } = this.#setting.store;
      const stale = new Set(this.#isFresh ? results.concludedNamespaces(this.#scope) : []);
      await this.#shards.conclude((part) => {
        results.conclude(this.#scope, { ...part, summaries: part.summaries.filter(this.#isOurs) });
        for (const namespace of part.namespaces) stale.delete(namespace);
      });
      results.conclude(this.#scope, { namespaces: [...stale], findings: [], summaries: [] }, true);
      [this.#isConcluded, this.#isFresh] = [true, false];
    });
  }

  async tryOut(block: Block): Promise<VerdictRow[]> {
    if (!this.#opened) await this.catchUp(NEVER);
    return this.#orStartAfresh(() => this.#shards.tryOut(block));
  }

  async close(): Promise<void> {
    this.#opened = undefined;
    await this.#shards.close();
  }

  readonly #isOurs = ({ scenario }: { scenario: string }) => this.#scope.scenarios.includes(scenario);

  #orStartAfresh<T>(work: () => Promise<T>): Promise<T> {
    return work().catch((error) => {
      this.#opened = undefined;
      throw error;
    });
  }

  /** Returns false when it must start again, because it needs more of the history kept. */
  async #tryCatchUp(limit: Micros): Promise<boolean> {
    const { store, cluster, isLive, onProgress } = this.#setting;
    const { history, results } = store;
    const [lastBlock, horizon] = [history.lastBlockId(), store.horizons.timeOf(cluster)];
    const late = history.earliestAfter(cluster, this.#lastBlock) ?? NEVER;
    const end = Math.max(history.clusters().find(({ name }) => name === cluster)?.to ?? 0, 0) + 1;
    const resumeAt = this.#resumeAt(late, horizon);
    if (resumeAt !== undefined && late === NEVER && Math.min(limit, end) <= this.#played) return true;

    // Nothing may be awaited before the blocks are listed: one stored meanwhile would count as played.
    const from = resumeAt ?? horizon;
    const spans = history.spans(cluster, from);
    if (late <= this.#dumpEnd) this.#needs = { ...this.#needs, elders: [] };
    const unsettled = () => Math.max(horizon, this.#firstUnsettled());
    const ready = resumeAt === undefined ? this.#open() : from < this.#played && this.#shards.rewind(from);
    // If the next write fails, nothing awaits this.
    if (ready) ready.catch(() => {});
    const emitFrom = resumeAt === undefined && unsettled() <= this.#dumpEnd ? horizon : unsettled();
    results.rewind(this.#scope, emitFrom, lastBlock, this.#basis);
    this.#lastBlock = lastBlock;
    await ready;

    // A dump that is newer than the log tells how things stand at the end.
    const logEnd = Math.max(Math.min(limit, end), emitFrom, from);
    const until = limit >= end ? Math.max(logEnd, this.#dumpEnd + 1) : logEnd;
    const kept = this.#checkpoints.filter((time) => time <= from);
    const checkpoints = isLive ? checkpointsDue(kept, from, frontOf(spans, logEnd), limit < NEVER) : undefined;
    this.#checkpoints = [...(checkpoints?.values() ?? [])].at(-1) ?? kept;
    const needs = await this.#shards.play({
      ...{ spans, from, until, emitFrom, checkpoints, isFinal: !isLive && limit === NEVER },
      onStep: (parts, time, fraction) => {
        const ours = parts.map((part) => ({ ...part, facts: part.facts.filter(this.#isOurs) }));
        results.advance(this.#scope, ours, time);
        onProgress?.(fraction, cluster);
      },
    });
    if (needs) {
      this.#needs = needs;
      this.#opened = undefined;
      return false;
    }
    this.#isConcluded = false;
    this.#played = until;
    return true;
  }

  /** From when the shards can go on, given the earliest request that is new. Undefined if they must start afresh. */
  #resumeAt(late: Micros, horizon: Micros): Micros | undefined {
    const { store, cluster } = this.#setting;
    const opened = this.#opened;
    if (opened?.minor !== minorOf(store, cluster).minor || opened.beginning !== beginningOf(store, cluster))
      return undefined;
    // Any write from before a dump bears on which objects were there at the start, and so on all that follows.
    if (late < this.#played && late <= this.#dumpEnd) return undefined;
    const time = late >= this.#played ? this.#played : this.#checkpoints.findLast((checkpoint) => checkpoint <= late);
    return time !== undefined && time >= horizon ? time : undefined;
  }

  /** The time up to which the stored verdicts still hold. They are replayed for their state, but not written again. */
  #firstUnsettled(): Micros {
    const { history, results } = this.#setting.store;
    const { cluster, scenarios } = this.#scope;
    const progress = results.progress().filter((row) => row.cluster === cluster && row.basis === this.#basis);
    const times = scenarios.map((scenario) => {
      const { until = 0, lastBlock = 0 } = progress.find((row) => row.scenario === scenario) ?? {};
      return until && Math.min(until, history.earliestAfter(cluster, lastBlock) ?? until);
    });
    return Math.min(...times);
  }

  #open(): Promise<unknown> {
    const { store, cluster, endpoints } = this.#setting;
    const premises = premisesOf(store, cluster);
    this.#opened = { minor: premises.minor, beginning: beginningOf(store, cluster) };
    // What a called webhook answers may change from one run to the next.
    this.#basis = endpoints?.size ? randomUUID() : premises.basis;
    this.#dumpEnd = premises.dumpEnd;
    this.#checkpoints = [];
    this.#isFresh = true;
    return this.#shards.open(premises, this.#needs);
  }
}
