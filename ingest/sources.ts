import { createReadStream, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Micros } from '../kube/types.ts';
import { joinBytes, readAt } from './buffers.ts';
import type { Chunk } from './chunk.ts';
import { cannotRead, withFile } from './files.ts';
import { CHUNK_BYTES } from './limits.ts';
import type { Batch } from './types.ts';

export type { Chunk };

/** A Kafka message or an HTTP body. */
export interface Message {
  readonly value: Uint8Array;
  readonly place: string;
  readonly cluster?: string;
  readonly time?: Micros;
}

/** Copies the messages, so that the chunk can be transferred and their memory let go. */
export function messageChunk(messages: readonly Message[]): Chunk {
  const bytes = joinBytes(messages.map(({ value }) => value));
  const parts = messages.map(({ value, place, cluster, time }) => ({ length: value.length, place, cluster, time }));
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

function list(path: string): { path: string; size: number; time: Micros }[] {
  if (path === '-') return [{ path, size: Number.NaN, time: Date.now() * 1000 }];
  try {
    const stats = statSync(path);
    if (stats.isDirectory())
      return readdirSync(path)
        .sort()
        .flatMap((name) => list(join(path, name)));
    return [{ path, size: stats.size, time: Math.round(stats.mtimeMs) * 1000 }];
  } catch (error) {
    throw cannotRead(path, error);
  }
}

export async function planChunks(
  paths: readonly string[],
): Promise<{ totalBytes: number | undefined; chunks: AsyncIterable<Chunk> }> {
  const files = paths.flatMap(list);
  async function* stream(input: Readable, place: string, time: Micros, inputBytes: number): AsyncIterable<Chunk> {
    let rest: Buffer = Buffer.alloc(0);
    let offset = 0;
    for await (const piece of input) {
      rest = Buffer.concat([rest, piece]);
      const length = rest.length < CHUNK_BYTES ? 0 : rest.lastIndexOf(10) + 1;
      if (length)
        yield {
          kind: 'bytes',
          bytes: joinBytes([rest.subarray(0, length)]),
          parts: [{ length, place, offset, time }],
          size: length,
          inputBytes: 0,
        };
      rest = rest.subarray(length);
      offset += length;
    }
    yield {
      kind: 'bytes',
      bytes: joinBytes([rest]),
      parts: [{ length: rest.length, place, offset, time }],
      size: rest.length,
      inputBytes,
    };
  }
  async function* chunks(): AsyncIterable<Chunk> {
    for (const { path, size, time } of files) {
      if (path === '-') yield* stream(process.stdin, 'stdin', time, 0);
      else if (withFile(path, (fd) => readAt(fd, Buffer.alloc(1), 0))[0] === 0x1f) {
        yield* stream(createReadStream(path).pipe(createGunzip({ chunkSize: 1 << 20 })), path, time, size);
      } else {
        for (let start = 0; start < size; start += CHUNK_BYTES) {
          const end = Math.min(size, start + CHUNK_BYTES);
          yield { kind: 'range', path, start, end, time, size: end - start, inputBytes: end - start };
        }
      }
    }
  }
  const total = files.reduce((sum, { size }) => sum + size, 0);
  return { totalBytes: Number.isNaN(total) ? undefined : total, chunks: chunks() };
}
