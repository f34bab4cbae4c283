import { deserialize, serialize } from 'node:v8';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { Micros } from '../../kube/types.ts';
import type { Space } from './cluster-state.ts';

/** A space as it was at some time, in about a tenth of the memory. */
export interface Packed {
  readonly touchedAt: Micros;
  readonly bytes: Uint8Array;
}

const FASTEST = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

/** The spaces of a cluster, by name. In a long history most lie idle, and can be kept packed until someone asks. */
export class Spaces {
  readonly #open = new Map<string, Space>();
  readonly #packed = new Map<string, Packed>();
  #last: Space | undefined;

  get(name: string): Space | undefined {
    // One request asks for its own space a dozen times.
    if (this.#last?.name !== name) this.#last = this.#open.get(name) ?? this.#unpack(name);
    return this.#last;
  }

  /** Undefined removes it. */
  set(name: string, space: Space | Packed | undefined): void {
    this.#last = undefined;
    this.#open.delete(name);
    this.#packed.delete(name);
    if (space && 'bytes' in space) this.#packed.set(name, space);
    else if (space) this.#open.set(name, space);
  }

  /** When each last changed. */
  times(): [name: string, touchedAt: Micros][] {
    return [...this.#packed, ...this.#open].map(([name, { touchedAt }]) => [name, touchedAt]);
  }

  pack(name: string): Packed {
    const space = this.#open.get(name);
    if (!space) return this.#packed.get(name) as Packed;
    // A copy of its own, because the compressor's buffer is larger.
    return { touchedAt: space.touchedAt, bytes: new Uint8Array(brotliCompressSync(serialize(space), FASTEST)) };
  }

  /** Lends a space, if there is one, to work that changes nothing in it. One that was packed is so again afterwards. */
  visit(name: string, work: (space: Space) => void): void {
    const packed = this.#packed.get(name);
    const space = this.get(name);
    if (space) work(space);
    if (packed) this.set(name, packed);
  }

  #unpack(name: string): Space | undefined {
    const packed = this.#packed.get(name);
    if (!packed) return undefined;
    const space: Space = deserialize(brotliDecompressSync(packed.bytes));
    this.set(name, space);
    return space;
  }
}
