import { brotliCompressSync, constants } from 'node:zlib';
import type { Micros, Target } from '../kube/types.ts';
import { encodeIndex, type IndexRow } from './block.ts';
import { reusableBuffer } from './buffers.ts';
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

interface Copy {
  readonly row: IndexRow;
  readonly text: string;
  readonly encoding: BufferEncoding;
}

const scratch = reusableBuffer();

/** Gathers writes into blocks. With a `path` it points at lines in that file; without, it copies them. */
export class BlockBuilder {
  /** About how long the lines gathered so far are. */
  bytes = 0;
  #rows: IndexRow[] = [];
  #copies: Copy[] = [];
  #start = 0;
  readonly #namespaces = new Map<string, number>();
  readonly #targets = new Map<Target, number>();
  readonly #cluster: string;
  readonly #isKept: boolean;
  readonly #path: string | undefined;

  /** @param isKept Whether the blocks outlive the run. */
  constructor(cluster: string, isKept: boolean, path?: string) {
    this.#isKept = isKept;
    this.#cluster = cluster;
    this.#path = path;
  }

  point(row: Row, fileOffset: number, length: number): void {
    if (this.bytes === 0) this.#start = fileOffset;
    this.#push(row, fileOffset - this.#start, length);
  }

  copy(row: Row, text: string, encoding: BufferEncoding): void {
    this.#copies.push({ row: this.#push(row, 0, text.length), text, encoding });
  }

  /** Returns the block, and starts the next. */
  seal(): Block {
    const payload = this.#path
      ? { path: this.#path, start: this.#start }
      : { lines: this.#compress(0), noise: this.#compress(1) };
    const rows = this.#rows.sort((a, b) => a.time - b.time || a.identity - b.identity);
    const index = encodeIndex(rows, [...this.#namespaces.keys()], [...this.#targets.keys()]);
    this.bytes = 0;
    this.#rows = [];
    this.#copies = [];
    this.#namespaces.clear();
    this.#targets.clear();
    return { cluster: this.#cluster, from: rows[0]?.time ?? 0, to: rows.at(-1)?.time ?? 0, index, payload };
  }

  #push({ time, identity, outcome, noise, namespace, target }: Row, offset: number, length: number): IndexRow {
    const namespaceAt = positionIn(this.#namespaces, namespace);
    const targetAt = positionIn(this.#targets, target);
    const row = {
      time,
      identity: identity >>> 0,
      outcome,
      noise: Number(noise),
      namespaceAt,
      targetAt,
      offset,
      length,
    };
    this.#rows.push(row);
    this.bytes += length;
    return row;
  }

  #compress(noise: number): Uint8Array {
    const copies = this.#copies.filter(({ row }) => row.noise === noise);
    if (copies.length === 0) return new Uint8Array();
    const buffer = scratch(copies.reduce((sum, { text, encoding }) => sum + Buffer.byteLength(text, encoding) + 1, 0));
    let size = 0;
    for (const { row, text, encoding } of copies) {
      row.offset = size;
      row.length = buffer.write(text, size, encoding);
      size = buffer.writeUInt8(10, size + row.length);
    }
    // Noise is most of a database and is seldom read again. At quality 4 it takes twice as long and 40% less room.
    const quality = this.#isKept && noise ? 4 : 1;
    const params = {
      [constants.BROTLI_PARAM_QUALITY]: quality,
      [constants.BROTLI_PARAM_SIZE_HINT]: size,
    };
    // A copy of its own, so that it can be transferred.
    return new Uint8Array(brotliCompressSync(buffer.subarray(0, size), { params, chunkSize: 1 << 18 }));
  }
}

function positionIn<T>(positions: Map<T, number>, key: T): number {
  const position = positions.get(key);
  if (position !== undefined) return position;
  positions.set(key, positions.size);
  return positions.size - 1;
}
