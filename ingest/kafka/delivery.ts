import type { KafkaMessage } from 'kafkajs';

export interface Partition {
  readonly topic: string;
  readonly partition: number;
}

/** Consecutive messages of one partition. There may be none, when only the position has moved. */
export interface Delivery extends Partition {
  readonly messages: readonly KafkaMessage[];
  /** Where to resume once these are dealt with. */
  readonly next: number;
  /** Offsets before these messages that Kafka deleted unread: `from` up to, not including, `to`. */
  readonly lost?: { readonly from: number; readonly to: number };
}

export const nameOf = ({ topic, partition }: Partition): string => `${topic}/${partition}`;
