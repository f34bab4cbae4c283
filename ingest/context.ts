import type { Json } from '../kube/types.ts';
import type { BatchBuilder } from './batch-builder.ts';
import type { Origin } from './chunk.ts';
import type { Reason } from './reasons.ts';

const PLACES_KEPT = 3;

/** How far the reading of one file, piece or message has come. */
export interface Progress {
  readonly origin: Origin;
  /** Where the current record starts. */
  position: number;
  /** How many more bytes decompression may produce. */
  allowance: number;
  /** How many documents have proved broken. */
  broken: number;
  /** Reads text found inside a record. It is passed down because records hold text, and text holds records. */
  readonly readString: (text: string, context: Context) => void;
}

/** What the wrappers around a value have said so far. */
export interface Context {
  readonly batch: BatchBuilder;
  readonly progress: Progress;
  readonly cluster: string;
  /** The innermost wrapper's timestamp, as it was written. */
  readonly stamp: Json | undefined;
  readonly depth: number;
}

/** Counts the current record as unreadable. Every message's place is kept, since each becomes a dead letter. */
export function skip(reason: Reason, { batch, progress: { origin, position } }: Context): void {
  if (origin.offset === undefined) batch.skip(reason, origin.place, Number.POSITIVE_INFINITY);
  else batch.skip(reason, `${origin.place}, byte ${Math.max(0, position)}`, PLACES_KEPT);
}
