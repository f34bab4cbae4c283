import PQueue from 'p-queue';
import type { Micros } from '../../kube/types.ts';
import type { Store } from '../../store/store.ts';
import type { Pool } from '../pool.ts';
import { Replayer, type ReplayOptions } from '../replay/replayer.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { Persistence } from './persistence.ts';

export interface LaneOptions extends Pick<ReplayOptions, 'endpoints' | 'isSecondary'> {
  /** The time up to which judging is worth while now. */
  readonly limit: () => Micros;
  /** Whether no input is on its way to the store. */
  readonly isIdle: () => boolean;
  readonly onJudged: () => void;
}

/** After working out findings, how many times as long to wait before doing so again, while input keeps coming. */
const [REST, REST_UNDER_BACKLOG] = [4, 20];
const LEAST_REST_UNDER_BACKLOG = 10_000;

/** Each round opens again the blocks that the last one stopped in, so under a backlog they come this far apart. */
const PACE_UNDER_BACKLOG = 750;

/** Some scenarios that are replayed together, and kept up with the history as it grows. */
export class Lane {
  readonly scenarios: readonly Scenario[];
  readonly isSecondary: boolean;
  /** How much of the history that it found at its start it has replayed, from 0 to 1. */
  progress = 0;
  /** Whether that first replay is over. */
  isLive = false;
  readonly #replayer: Replayer;
  readonly #options: LaneOptions;
  /** The replayer does one thing at a time. */
  readonly #turns = new PQueue({ concurrency: 1 });
  readonly #judging = new Persistence('judge');
  readonly #stopping = new AbortController();
  #isDue = false;
  #isBehind = false;
  #judgedAt = 0;
  #concluded = { at: 0, took: 0 };
  #reminder: NodeJS.Timeout | undefined;

  constructor(pool: Pool, store: Store, scenarios: readonly Scenario[], options: LaneOptions) {
    this.scenarios = scenarios;
    this.isSecondary = options.isSecondary ?? false;
    this.#options = options;
    this.#replayer = new Replayer(pool, store, scenarios, {
      ...options,
      isLive: true,
      signal: this.#stopping.signal,
      onProgress: (fraction, cluster) => {
        const clusters = store.inputs.clusterNames();
        if (!this.isLive) this.progress = (clusters.indexOf(cluster) + fraction) / clusters.length;
      },
    });
    this.wake();
  }

  get failure(): string | undefined {
    return this.#judging.failure;
  }

  /** Whether every stored request has its verdicts, and is in the findings. */
  get isCaughtUp(): boolean {
    return this.#turns.pending === 0 && !this.#isDue && !this.#isBehind;
  }

  /** Says that there may be more to judge. */
  wake(): void {
    if (this.#isDue || this.#stopping.signal.aborted) return;
    this.#isDue = true;
    // It fails only once the lane is stopped.
    this.#turns.add(() => this.#judging.at(() => this.#catchUp())).catch(() => {});
  }

  /** Uses the replayer between two rounds of judging, when its state is that of the end of the history. */
  between<T>(work: (replayer: Replayer) => Promise<T>): Promise<T> {
    return this.#turns.add(() => work(this.#replayer));
  }

  /** Ends the replay at its next step. What was judged stays, and a later lane goes on from there. */
  async stop(): Promise<void> {
    this.#judging.giveUp();
    this.#stopping.abort();
    await this.#turns.onIdle();
    await this.#replayer.close();
  }

  #remind(delay: number): void {
    clearTimeout(this.#reminder);
    this.#reminder = setTimeout(() => this.wake(), delay).unref();
  }

  async #catchUp(): Promise<void> {
    const limit = this.#options.limit();
    const hasBacklog = limit < Number.POSITIVE_INFINITY;
    this.#isDue = false;
    this.#isBehind = true;
    const pause = hasBacklog ? this.#judgedAt + PACE_UNDER_BACKLOG - performance.now() : 0;
    if (pause > 0) return this.#remind(pause);
    this.#judgedAt = performance.now();
    await this.#replayer.judge(limit);
    this.#options.onJudged();
    // Verdicts come first, so findings get only a share of the time.
    const { at, took } = this.#concluded;
    const rest =
      at +
      (hasBacklog && this.isLive ? Math.max(took * REST_UNDER_BACKLOG, LEAST_REST_UNDER_BACKLOG) : took * REST) -
      performance.now();
    if (rest > 0 && (hasBacklog || this.#isDue || !this.#options.isIdle())) return this.#remind(Math.min(rest, 1000));
    clearTimeout(this.#reminder);
    const start = performance.now();
    await this.#replayer.conclude();
    this.#concluded = { at: performance.now(), took: performance.now() - start };
    [this.isLive, this.progress, this.#isBehind] = [true, 1, hasBacklog];
  }
}
