import { createReadStream } from 'node:fs';
import { availableParallelism } from 'node:os';

import { joinBytes, readAt, reusableBuffer } from './buffers.ts';
import type { Chunk, Part } from './chunk.ts';
import { cannotRead, type InputFile, listFiles, STDIN, withFile } from './files.ts';
import { framingOf } from './framings/index.ts';
import { lines } from './framings/lines.ts';
import { isGzip, statedSize } from './gzip.ts';
import { CHUNK_BYTES, MIB } from './limits.ts';
import { isUtf16 } from './read-bytes.ts';
import { splitStream } from './split-stream.ts';
import type { Batch } from './types.ts';

export type { Chunk };

/** A Kafka record batch or an HTTP body. */
export interface Message extends Pick<Part, 'place' | 'cluster' | 'time' | 'offsets'> {
  readonly value: Uint8Array;
}

/** Copies the messages, so that the chunk can be transferred and their memory let go. */
export function messageChunk(messages: readonly Message[]): Chunk {
  const bytes = joinBytes(messages.map(({ value }) => value));
  const parts = messages.map(({ value, ...origin }) => ({ length: value.length, ...origin }));
  return { kind: 'bytes', bytes, parts, size: bytes.length, inputBytes: bytes.length };
}

/** The memory that can move with a chunk or a batch to another thread, instead of being copied. */
export function transferList(value: Chunk | Batch): ArrayBuffer[] {
  const arrays =
    'blocks' in value
      ? value.blocks.flatMap(({ index, payload }) =>
          'path' in payload ? [index] : [index, payload.lines, payload.noise],
        )
      : value.kind === 'bytes'
        ? [value.bytes]
        : [];
  return arrays.filter(({ length }) => length > 0).map(({ buffer }) => buffer as ArrayBuffer);
}

export interface Plan {
  /** Undefined when a pipe is among the inputs. */
  readonly totalBytes: number | undefined;
  readonly chunks: AsyncIterable<Chunk>;
}

/** Divides files, folders and `-` into chunks. Where it can, it leaves even the reading to the workers. */
export async function planChunks(paths: readonly string[], chunkBytes = CHUNK_BYTES): Promise<Plan> {
  const files = listFiles(paths);
  const isSized = files.every(({ size }) => size !== undefined);
  const totalBytes = isSized ? files.reduce((sum, { size = 0 }) => sum + size, 0) : undefined;
  // Node decompresses on four threads of its own.
  const width = Math.min(4, availableParallelism());
  return {
    totalBytes,
    chunks: interleave(
      files.map((file) => chunksOf(file, chunkBytes)),
      width,
    ),
  };
}

const MANY_CHUNKS = 32;

const scratch = reusableBuffer();

async function* chunksOf({ path, size, time }: InputFile, chunkBytes: number): AsyncGenerator<Chunk> {
  if (size !== undefined) {
    const read = (length: number, position: number) => withFile(path, (fd) => readAt(fd, scratch(length), position));
    const inflated = isGzip(read(2, 0)) ? inflatedSize(size, statedSize(read(4, Math.max(0, size - 4)))) : undefined;
    if (inflated === undefined ? size <= chunkBytes : inflated <= 8 * chunkBytes) {
      yield { kind: 'file', path, time, size: inflated ?? size, inputBytes: size };
      return;
    }
    const head = inflated === undefined ? read(2 * MIB, 0) : undefined;
    if (head && !isUtf16(head) && framingOf(head) === lines) {
      // A range is read in small pieces, so its length costs no memory, and every range costs a message and a block.
      const rangeBytes = size > MANY_CHUNKS * chunkBytes ? 2 * chunkBytes : chunkBytes;
      for (let start = 0; start < size; start += rangeBytes) {
        const end = Math.min(size, start + rangeBytes);
        yield { kind: 'range', path, start, end, time, size: end - start, inputBytes: end - start };
      }
      return;
    }
  }
  try {
    const input = path === STDIN ? process.stdin : createReadStream(path, { highWaterMark: Math.min(MIB, chunkBytes) });
    // Unlike a range, a piece of a stream takes fresh memory in two threads.
    yield* splitStream(input, path === STDIN ? 'stdin' : path, time, chunkBytes / 2);
  } catch (error) {
    throw cannotRead(path, error);
  }
}

/** A guess. Members may have been joined, and then the stated size is too small: so assume a ratio of at least 20. */
const inflatedSize = (size: number, stated: number) => Math.max(stated, 20 * size);

/** Draws on `width` generators at once, each a step ahead of its reader. */
async function* interleave<T>(waiting: AsyncGenerator<T>[], width: number): AsyncGenerator<T> {
  const steps: { source: AsyncGenerator<T>; next: Promise<IteratorResult<T>> }[] = [];
  const advance = (source: AsyncGenerator<T> | undefined) => {
    if (!source) return;
    const next = source.next();
    // A failure is thrown in its turn, below.
    next.catch(() => {});
    steps.push({ source, next });
  };
  const queue = waiting.values();
  for (let n = 0; n < width; n++) advance(queue.next().value);
  try {
    for (let step = steps.shift(); step; step = steps.shift()) {
      const { done, value } = await step.next;
      advance(done ? queue.next().value : step.source);
      if (!done) yield value;
    }
  } finally {
    for (const { source } of steps) source.return(undefined).catch(() => {});
  }
}
