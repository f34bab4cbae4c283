import type { Micros, Target } from '../kube/types.ts';
import { encodeIndex, type IndexRow } from './block.ts';
import { LineStream } from './line-stream.ts';
import type { Block } from './types.ts';

/** What the index says of one write. */
export interface Row {
  readonly time: Micros;
  readonly identity: number;
  readonly outcome: number;
  readonly noise: boolean;
  readonly namespace: string;
  readonly target: Target;
}

/** Brotli's qualities. Noise is most of a database and is seldom read again: it takes twice as long and 40% less room. */
const [QUICK, THOROUGH] = [1, 4];

/** Gathers writes into blocks. With a `path` it points at lines in that file; without, it copies them. */
export class BlockBuilder {
  /** About how long the lines gathered so far are. */
  bytes = 0;
  #rows: IndexRow[] = [];
  readonly #lines = new LineStream();
  readonly #noise = new LineStream();
  #start = 0;
  readonly #namespaces = new Map<string, number>();
  readonly #targets = new Map<Target, number>();
  readonly #cluster: string;
  readonly #isThorough: boolean;
  readonly #path: string | undefined;

  /** @param isThorough Whether room matters more than time. */
  constructor(cluster: string, isThorough: boolean, path?: string) {
    this.#isThorough = isThorough;
    this.#cluster = cluster;
    this.#path = path;
  }

  point(row: Row, fileOffset: number, length: number): void {
    if (this.bytes === 0) this.#start = fileOffset;
    this.#push(row, fileOffset - this.#start, length);
  }

  copy(row: Row, text: string, encoding: BufferEncoding): void {
    const stream = row.noise ? this.#noise : this.#lines;
    this.#push(row, stream.size, stream.add(text, encoding));
  }

  /** Returns the block, and starts the next. */
  seal(): Block {
    const payload = this.#path
      ? { path: this.#path, start: this.#start }
      : { lines: this.#lines.compress(QUICK), noise: this.#noise.compress(this.#isThorough ? THOROUGH : QUICK) };
    // Identities stay signed until the index stores them, as V8 would box half of the unsigned ones.
    const rows = this.#rows.sort((a, b) => a.time - b.time || (a.identity >>> 0) - (b.identity >>> 0));
    const index = encodeIndex(rows, [...this.#namespaces.keys()], [...this.#targets.keys()]);
    this.bytes = 0;
    this.#rows = [];

    this.#namespaces.clear();
    this.#targets.clear();
    return { cluster: this.#cluster, from: rows[0]?.time ?? 0, to: rows.at(-1)?.time ?? 0, index, payload };
  }

  #push({ time, identity, outcome, noise, namespace, target }: Row, offset: number, length: number): void {
    const namespaceAt = positionIn(this.#namespaces, namespace);
    const targetAt = positionIn(this.#targets, target);
    const row = {
      time,
      identity,
      outcome,
      noise: Number(noise),
      namespaceAt,
      targetAt,
      offset,
      length,
    };
    this.#rows.push(row);
    this.bytes += length;
  }
}

function positionIn<T>(positions: Map<T, number>, key: T): number {
  const position = positions.get(key);
  if (position !== undefined) return position;
  positions.set(key, positions.size);
  return positions.size - 1;
}
