import { nameOf, type Offset } from '../../ingest/kafka/delivery.ts';
import type { Position } from '../../ingest/kafka/positions.ts';
import type { Batch } from '../../ingest/types.ts';
import type { Micros } from '../../kube/types.ts';

/** With more messages than this still to be stored, a partition is not merely live but behind. */
export const BACKLOG = 5000;

/**
 * Under a backlog, partitions advance unevenly, and what is judged ahead of the slowest must soon be judged again.
 * This guesses how far the slowest has come. A wrong guess costs time, and never changes a verdict.
 */
export class Watermark {
  /** By partition: how far it is stored, and when the events just before that began. */
  readonly #stored = new Map<string, { next: number; time: Micros }>();
  /** A partition that was behind stays so until it reaches what was then its end. */
  readonly #goals = new Map<string, number>();

  note(batches: readonly Batch[], offsets: readonly Offset[]): void {
    const time = Math.min(...batches.flatMap(({ tallies }) => tallies.map(({ from }) => from)));
    for (const offset of offsets) {
      const earlier = this.#stored.get(nameOf(offset)) ?? { next: 0, time: 0 };
      // An offset that has not moved came with none of these events, which may be another partition's and far ahead.
      const isTelling = offset.next !== earlier.next && Number.isFinite(time);
      this.#stored.set(nameOf(offset), { next: offset.next, time: isTelling ? time : earlier.time });
    }
  }

  /** The time up to which judging is worth while. Infinite without a backlog. */
  limit(positions: readonly Position[]): Micros {
    const times = positions.map((position) => {
      const name = nameOf(position);
      const { next = position.next ?? 0, time = 0 } = this.#stored.get(name) ?? {};
      const reached = Math.max(next, position.low);
      if (position.high - reached > BACKLOG) this.#goals.set(name, position.high);
      return reached < Math.min(position.high, this.#goals.get(name) ?? 0) ? time : Number.POSITIVE_INFINITY;
    });
    return Math.min(...times);
  }
}
