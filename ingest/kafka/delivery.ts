import type { KafkaMessage } from 'kafkajs';

export interface Partition {
  readonly topic: string;
  readonly partition: number;
}

export interface Offset extends Partition {
  /** Where to resume. */
  readonly next: number;
}

/** Consecutive messages of one partition. There may be none, when only the position has moved. */
export interface Delivery extends Offset {
  readonly messages: readonly KafkaMessage[];
  /** Offsets before these messages that Kafka deleted unread: `from` up to, not including, `to`. */
  readonly lost?: { readonly from: number; readonly to: number };
}

export const nameOf = ({ topic, partition }: Partition): string => `${topic}/${partition}`;

/** The header that names the cluster of a message's events. */
export const CLUSTER_HEADER = 'cluster';
