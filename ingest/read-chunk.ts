import { BatchBuilder } from './batch-builder.ts';
import { asBuffer, readAt, reusableBuffer } from './buffers.ts';
import type { Chunk } from './chunk.ts';
import { withFile } from './files.ts';
import { readText } from './reader.ts';
import type { Batch, ReadOptions } from './types.ts';

const scratch = reusableBuffer();

export function readChunk(chunk: Chunk, options: ReadOptions): Batch {
  const batch = new BatchBuilder(options.keep, chunk.kind === 'bytes' ? undefined : chunk.path);
  if (chunk.kind === 'range') {
    const from = Math.max(0, chunk.start - 1);
    const bytes = withFile(chunk.path, (fd) => readAt(fd, scratch(chunk.end - from + 500_000), from));
    const start = chunk.start && bytes.indexOf(10) + 1;
    const end = bytes.indexOf(10, chunk.end - from - 1) + 1 || bytes.length;
    readText(bytes.subarray(start, end), chunk.path, from + start, true, options.cluster, chunk.time, batch);
  } else if (chunk.kind === 'bytes') {
    let start = 0;
    for (const { length, place, offset = 0, cluster = options.cluster, time } of chunk.parts) {
      readText(asBuffer(chunk.bytes).subarray(start, start + length), place, offset, false, cluster, time, batch);
      start += length;
    }
  }
  return batch.finish();
}
