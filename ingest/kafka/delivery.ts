export interface Partition {
  readonly topic: string;
  readonly partition: number;
}

export interface Offset extends Partition {
  /** Where to resume. */
  readonly next: number;
}

/** The messages of a record batch from one offset up to, but not including, another. */
export interface Records {
  readonly batch: Buffer;
  readonly from: number;
  readonly to: number;
  readonly isCompressed: boolean;
}

/** Consecutive messages of one partition. There may be none, when only the position has moved. */
export interface Delivery extends Offset {
  readonly batches: readonly Records[];
  /** How many messages the partition has after these. */
  readonly lag: number;
  /** Offsets before these messages that Kafka deleted unread: `from` up to, not including, `to`. */
  readonly lost?: { readonly from: number; readonly to: number };
}

export const nameOf = ({ topic, partition }: Partition): string => `${topic}/${partition}`;

/** The header that names the cluster of a message's events. */
export const CLUSTER_HEADER = 'cluster';
