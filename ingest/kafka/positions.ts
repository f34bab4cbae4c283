import type { Admin } from 'kafkajs';
import { type Delivery, nameOf, type Partition } from './delivery.ts';

export interface Position extends Partition {
  /** The offset after the last message handed on. Undefined before the first. */
  next: number | undefined;
  /** The oldest offset that Kafka still has, and the one after its newest. */
  low: number;
  high: number;
}

export const lagOf = ({ next = 0, low, high }: Position): number => Math.max(0, high - Math.max(next, low));

/** Where a consumer stands in each partition that it owns, and where those partitions begin and end. */
export class Positions {
  readonly #admin: Admin;
  #owned = new Map<string, Position>();

  constructor(admin: Admin) {
    this.#admin = admin;
  }

  get all(): Position[] {
    return [...this.#owned.values()];
  }

  get(partition: Partition): Position | undefined {
    return this.#owned.get(nameOf(partition));
  }

  /** Takes over a new assignment, as a consumer group spells it. */
  own(assignment: Record<string, number[]>, nextOf: (partition: Partition) => number | undefined): void {
    const partitions = Object.entries(assignment).flatMap(([topic, all]) =>
      all.map((partition) => ({ topic, partition })),
    );
    this.#owned = new Map(
      partitions.map((one) => [nameOf(one), { low: 0, high: 0, ...this.get(one), ...one, next: nextOf(one) }]),
    );
  }

  /** Asks Kafka where the partitions of a topic begin and end. */
  async survey(topic: string): Promise<void> {
    for (const { partition, low, high } of await this.#admin.fetchTopicOffsets(topic)) {
      Object.assign(this.get({ topic, partition }) ?? {}, { low: Number(low), high: Number(high) });
    }
  }
}

/** What Kafka deleted between our position and `resumedAt`. Compaction and transaction markers also skip offsets. */
export function lostBefore({ next, low }: Position, resumedAt: number): Delivery['lost'] {
  const to = Math.min(low, resumedAt);
  return next !== undefined && next < to ? { from: next, to } : undefined;
}
