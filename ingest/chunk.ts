import type { Micros } from '../kube/types.ts';
import type { Reason } from './reasons.ts';

/** Some input that can be read without the rest. It is plain data, so it can be sent to a worker. */
export type Chunk = Weight & (FileRange | WholeFile | Bytes);

interface Weight {
  /** The bytes of memory that it stands for. */
  readonly size: number;
  /** Its share of `totalBytes`, for progress. */
  readonly inputBytes: number;
}

/** The lines of a plain file that start from `start` up to `end`. */
export interface FileRange {
  readonly kind: 'range';
  readonly path: string;
  readonly start: number;
  readonly end: number;
  readonly time: Micros;
}

/** A small file of any shape, compressed or not. */
export interface WholeFile {
  readonly kind: 'file';
  readonly path: string;
  readonly time: Micros;
}

export interface Bytes {
  readonly kind: 'bytes';
  readonly bytes: Uint8Array;
  /** What `bytes` holds, one part after another. */
  readonly parts: readonly Part[];
}

/** Where some bytes came from. */
export interface Origin {
  /** A path, or a name such as `audit/2@731`. */
  readonly place: string;
  /** Where the bytes start in a file or stream, once it is decompressed. A message has none. */
  readonly offset?: number;
  readonly cluster?: string;
  /** For events that have no time of their own. */
  readonly time?: Micros;
}

export interface Part extends Origin {
  readonly length: number;
  /** For a piece of a stream, the framing that its start showed. A whole message shows its own. */
  readonly framing?: string;
  /** Set for a Kafka record batch: the offsets to read of it, up to but not including `to`. Its place is its partition. */
  readonly offsets?: { readonly from: number; readonly to: number };
  /** Why the stream could not be read at this point. */
  readonly fault?: Reason;
}
