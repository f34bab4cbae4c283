import { setTimeout as sleep } from 'node:timers/promises';
import { log } from './log.ts';

const [FIRST_DELAY, LONGEST_DELAY] = [100, 5000];

/** Repeats work until it succeeds, as after a full disk or a broker's restart, and says meanwhile what is wrong. */
export class Persistence {
  failure: string | undefined;
  readonly #job: string;
  readonly #abandoned = new AbortController();

  /** @param job Completes "cannot ...". */
  constructor(job: string) {
    this.#job = job;
  }

  /** Rejects only after `giveUp`. */
  async at<T>(work: () => T | Promise<T>): Promise<T> {
    const { signal } = this.#abandoned;
    for (let delay = FIRST_DELAY; ; delay = Math.min(2 * delay, LONGEST_DELAY)) {
      try {
        const result = await work();
        if (this.failure) log('info', `can ${this.#job} again`);
        this.failure = undefined;
        return result;
      } catch (error) {
        if (signal.aborted) throw error;
        const failure = `cannot ${this.#job}: ${(error as Error).message}`;
        if (failure !== this.failure) log('error', failure);
        this.failure = failure;
        await sleep(delay, undefined, { signal }).catch(() => {});
      }
    }
  }

  /** From now on, a failure is final. */
  giveUp(): void {
    this.#abandoned.abort();
  }
}
