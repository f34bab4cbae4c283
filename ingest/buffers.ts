import { readSync } from 'node:fs';
import { MIB } from './limits.ts';

/** A Buffer over the same memory. A Buffer arrives in another thread as a plain Uint8Array. */
export const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** Joins pieces in memory of their own, which unlike Node's shared pool can be transferred. */
export function joinBytes(pieces: readonly Uint8Array[]): Buffer {
  const joined = Buffer.allocUnsafeSlow(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let size = 0;
  for (const piece of pieces) {
    joined.set(piece, size);
    size += piece.length;
  }
  return joined;
}

/** Lends out the same memory on every call, since fresh pages cost more than filling them does. */
export function reusableBuffer(): (size: number) => Buffer {
  let buffer = Buffer.alloc(0);
  return (size) => {
    if (buffer.length < size) buffer = Buffer.allocUnsafeSlow(Math.ceil(size * 1.25));
    return buffer.subarray(0, size);
  };
}

export type Allocate = (size: number) => Buffer;

/** Lends out pieces of the same memory, until `reset` takes them all back. What does not fit gets its own. */
export class Arena {
  readonly #memory: Buffer;
  #used = 0;

  constructor(bytes: number) {
    this.#memory = Buffer.allocUnsafeSlow(bytes);
  }

  readonly allocate: Allocate = (size) => {
    if (this.#used + size > this.#memory.length) return Buffer.allocUnsafe(size);
    this.#used += size;
    return this.#memory.subarray(this.#used - size, this.#used);
  };

  reset(): void {
    this.#used = 0;
  }
}

/** Fills `buffer` from a position in a file, and returns the part filled, which is shorter at the end of the file. */
export function readAt(fd: number, buffer: Buffer, position: number): Buffer {
  let size = 0;
  while (size < buffer.length) {
    const count = readSync(fd, buffer, size, buffer.length - size, position + size);
    if (count === 0) break;
    size += count;
  }
  return buffer.subarray(0, size);
}

/**
 * Frees a large buffer soon. One that has outlived a few collections would wait for a full one, with dozens like it.
 * Its memory moves to a new object that dies young, and every view on it becomes empty.
 */
export function release({ buffer, length }: Uint8Array): void {
  if (length >= MIB) structuredClone(buffer, { transfer: [buffer as ArrayBuffer] });
}
