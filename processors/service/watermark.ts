import type { Block } from '../../ingest/types.ts';
import type { Micros } from '../../kube/types.ts';

/** Enough to have heard from every partition that is behind: Kafka's fetches take turns among them. */
const BLOCKS_REMEMBERED = 64;

/**
 * Under a backlog, partitions advance unevenly, and what is judged ahead of the slowest must soon be judged again.
 * This guesses how far the slowest has come. A wrong guess costs time, and never changes a verdict.
 */
export class Watermark {
  #starts: Micros[] = [];

  note(blocks: readonly Block[]): void {
    this.#starts = [...this.#starts, ...blocks.map(({ from }) => from)].slice(-BLOCKS_REMEMBERED);
  }

  get time(): Micros {
    return this.#starts.length === 0 ? 0 : Math.min(...this.#starts);
  }
}
