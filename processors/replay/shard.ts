import type { MessagePort } from 'node:worker_threads';
import type { ServerFlags } from '../../admission/chain.ts';

import { Arena } from '../../ingest/buffers.ts';
import { type Block, Outcome } from '../../ingest/types.ts';
import { isEqual } from '../../kube/json.ts';
import type { Micros, ResourceId, Target } from '../../kube/types.ts';
import type { DumpedObject } from '../../store/inputs.ts';
import type { Conclusion, Stretch } from '../../store/results.ts';
import { callNothing, callThrough } from '../calls.ts';
import { countsOf } from '../findings/namespace-summary.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { ClusterState } from '../state/cluster-state.ts';
import { applyDumpEvent, type DumpEvent, dumpEvents } from '../state/dump-events.ts';
import { RealCluster } from '../state/real-cluster.ts';
import { Checkpoints } from './checkpoints.ts';
import { mergeNeeds, type Needs, NO_NEEDS, needsOf } from './needs.ts';

import type { Summarizer } from './observer.ts';
import { Player } from './player.ts';
import { Router, type Share } from './router.ts';
import { loadLines, type Row, Timeline, windowsOf } from './timeline.ts';
import { Trial } from './trial.ts';

const WINDOW_BYTES = 48 * 2 ** 20;

/** Few enough that their findings die young, here and in the thread that stores them. */
const NAMESPACES_AT_A_TIME = 100;

/** Holds the lines of one window at a time. */
const arena = new Arena(16 * 2 ** 20);

/** All that a worker needs to replay its share of one cluster. */
export interface ShardPlan extends Share {
  readonly scenarios: readonly Scenario[];
  readonly minor: number;
  readonly flags: ServerFlags;
  readonly needs: Needs;
  readonly logStart: Micros;
  readonly dumped: readonly ResourceId[];
  /** The dumped objects that this worker keeps. */
  readonly dump: readonly DumpedObject[];
  readonly keepsVerdicts: boolean;
  readonly keepsHistory: boolean;
  /** Set when what is true of the real cluster is left to another replay. */
  readonly isSecondary?: boolean;
  /** Without it, no webhook is called. */
  readonly calls?: MessagePort;
  /** Passes over all other writes, for a replay in this thread that is after one request's state. */
  readonly only?: (namespace: string, target: Target) => boolean;
}

export interface Advance extends Stretch {
  /** Set when the replay stopped short because it needs more than it has kept. */
  readonly needs?: Needs;
}

/** The replay of some namespaces of one cluster, under every scenario. */
export class Shard {
  readonly player: Player;
  readonly #state: ClusterState;
  readonly #router: Router;
  readonly #wants: Router['mayWant'];
  readonly #needs: Needs;
  readonly #checkpoints: Checkpoints;
  readonly #dumpEvents: readonly DumpEvent[];
  #nextDumpEvent = 0;
  #timeline = new Timeline(0);
  /** Spaces changed at or after this time have not been concluded since. */
  #concludedAt: Micros = 0;
  #restored = new Set<string>();
  #unconcluded: string[] | undefined;

  constructor(plan: ShardPlan) {
    const { minor, flags, needs } = plan;
    const state = new ClusterState(new Set(plan.dumped));
    const setting = {
      state,
      realCluster: new RealCluster(state),
      minor,
      flags,
      params: needs.params,
      keepsVerdicts: plan.keepsVerdicts,
      triesOnlyLevels: !needs.everyResource,
      call: plan.calls ? callThrough(plan.calls) : callNothing,
    };
    const trials = plan.scenarios.map((scenario) => new Trial(scenario, setting));
    this.#state = state;
    this.#needs = needs;
    this.#router = new Router(plan, trials, needs);
    this.#wants = plan.only ?? this.#router.mayWant;
    this.#checkpoints = new Checkpoints(state.spaces);
    this.#dumpEvents = dumpEvents(
      [...plan.dump, ...needs.elders.filter(({ namespace }) => this.#router.owns(namespace))],
      plan.logStart,
    );
    this.player = new Player(plan, state, trials, this.#router);
  }

  /** Replays up to a time. Verdicts and facts before `emitFrom` are in the store already. */
  advance(blocks: readonly Pick<Block, 'index' | 'payload'>[], until: Micros, emitFrom: Micros): Advance {
    const { player } = this;
    player.begin(emitFrom);
    for (const { index, payload } of blocks) this.#timeline.add(index, () => payload);
    for (const window of windowsOf(this.#timeline.take(until, this.#wants), WINDOW_BYTES)) {
      const needs = this.#playAll(window);
      if (needs) return { ...player.stretch, needs };
    }
    this.#timeline.release();
    this.#applyDump(until - 1);
    this.#state.now = until;
    return { ...player.stretch, needs: this.#grownNeeds() ?? this.#eldersFound(until) };
  }

  /** The findings and summaries of the namespaces that have changed, some at a time. Call it until it says `isLast`. */
  conclude(): Conclusion & { isLast: boolean } {
    const { spaces } = this.#state;
    this.#unconcluded ??= this.#takeChanged();
    const namespaces = this.#unconcluded.splice(0, NAMESPACES_AT_A_TIME);
    const conclusion = { namespaces, findings: [], summaries: [], isLast: this.#unconcluded.length === 0 };
    if (conclusion.isLast) this.#unconcluded = undefined;
    for (const namespace of namespaces) {
      const out = summarizerOf(namespace, conclusion);
      const reads = this.#state.readsBeyond(namespace, () =>
        spaces.visit(namespace, (space) => {
          for (const observer of this.player.observers) observer.conclude?.(space, out, this.player);
        }),
      );
      this.player.dependencies.noteReads(namespace, reads);
    }
    return conclusion;
  }

  #takeChanged(): string[] {
    const { spaces, now } = this.#state;
    const since = this.#concludedAt;
    const touched = spaces.times().flatMap(([name, touchedAt]) => (touchedAt >= since ? [name] : []));
    const changed = [
      ...new Set([...touched, ...this.#restored, ...this.player.dependencies.outdatedSince(since)]),
    ].filter(this.#router.owns);
    this.#concludedAt = now;
    this.#restored = new Set();
    this.#timeline = new Timeline(now);
    return changed;
  }

  checkpoint(keep: readonly Micros[]): void {
    this.#checkpoints.save(keep);
  }

  rewind(time: Micros): void {
    for (const name of this.#checkpoints.restore(time)) this.#restored.add(name);
    this.player.dependencies.rewind(time);
    this.#concludedAt = Math.min(this.#concludedAt, time);
    this.#nextDumpEvent = this.#dumpEvents.findLastIndex((event) => event.time < time) + 1;
    this.#timeline = new Timeline(time);
    this.#state.now = time;
  }

  /** Returns the needs that stopped it short, if any. */
  #playAll(rows: readonly Row[]): Needs | undefined {
    const [state, router] = [this.#state, this.#router];
    arena.reset();
    loadLines(rows.filter(router.isAlwaysRead), arena.allocate);
    for (let n = 0; n < rows.length; n++) {
      const row = rows[n] as Row;
      this.#applyDump(row.time);
      const needs = this.#grownNeeds();
      if (needs) return needs;
      state.now = row.time;
      const space = router.owns(row.namespace) ? state.touch(row.namespace) : undefined;
      if (space) countsOf(space).requests++;
      if (!router.isAlwaysRead(row) && !router.isRead(row, space)) continue;
      if (row.line === undefined) loadLines(alikeFrom(rows, n), arena.allocate);
      if (space || row.outcome !== Outcome.refused) this.player.play(row, space !== undefined);
    }
    return undefined;
  }

  #applyDump(through: Micros): void {
    for (
      let event = this.#dumpEvents[this.#nextDumpEvent];
      event && event.time <= through;
      event = this.#dumpEvents[++this.#nextDumpEvent]
    ) {
      this.#state.now = event.time;
      const { resource, namespace, name } = event.object;
      if (resource === 'pods' && event.kind === 'birth') this.player.meetPod(namespace, name, true);
      const change = applyDumpEvent(event, this.#state);
      if (change) this.player.announce(change);
    }
  }

  /** All are gathered before the replay starts again, so that it does so only once. */
  #eldersFound(until: Micros): Needs | undefined {
    const { elders, dumpedAt } = this.player;
    return elders.length > 0 && until > dumpedAt ? mergeNeeds([this.#needs, { ...NO_NEEDS, elders }]) : undefined;
  }

  #grownNeeds(): Needs | undefined {
    if (!this.player.hasNewExtension) return undefined;
    const needs = mergeNeeds([this.#needs, needsOf(this.player.trials)]);
    this.player.hasNewExtension = !isEqual(needs, this.#needs);
    return this.player.hasNewExtension ? needs : undefined;
  }
}

function summarizerOf(namespace: string, { findings, summaries }: Conclusion): Summarizer {
  return {
    summary: (scenario, kind, data) => void summaries.push({ scenario, namespace, kind, json: JSON.stringify(data) }),
    finding(finding) {
      const { scenario, workload, plugin, status } = finding;
      findings.push({ scenario, namespace, workload, plugin, status, json: JSON.stringify(finding) });
    },
  };
}

/** The rows from this one on that are of its kind and lack their lines. They are likely to be wanted too. */
function alikeFrom(rows: readonly Row[], start: number): Row[] {
  const { target } = rows[start] as Row;
  return rows.filter((row, n) => n >= start && row.target === target && row.line === undefined);
}
