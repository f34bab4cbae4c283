import { readFileSync } from 'node:fs';
import { BatchBuilder } from './batch-builder.ts';
import { asBuffer, release } from './buffers.ts';
import type { Chunk, Origin, Part } from './chunk.ts';
import { type Context, skip } from './context.ts';
import { withFile } from './files.ts';
import { FRAMINGS } from './framings/index.ts';
import { type AvroContent, fromAvro, isAvro } from './kafka/avro.ts';
import { readRecords } from './kafka/read-records.ts';
import { MAX_INFLATED_BYTES } from './limits.ts';
import { readBytes, readString } from './read-bytes.ts';
import { readRange, timeOfRange } from './read-range.ts';
import { Reason } from './reasons.ts';
import { lastTimeIn } from './timestamps.ts';
import type { Batch, ReadOptions } from './types.ts';

/** Records may each be compressed, as Lambda's are, and audit logs shrink about 20 to 1. */
const ALLOWANCE_PER_BYTE = 64;

/** Uses a chunk up, making blocks of history. What cannot be read is counted; only a file that fails to open throws. */
export function readChunk(chunk: Chunk, options: ReadOptions): Batch {
  const batch = new BatchBuilder(options, chunk.kind === 'bytes' ? undefined : chunk.path);
  const contextOf = (origin: Origin, length: number): Context => {
    const allowance = MAX_INFLATED_BYTES + ALLOWANCE_PER_BYTE * length;
    const progress = { origin, position: origin.offset ?? 0, allowance, broken: 0, readString };
    return { batch, progress, cluster: origin.cluster ?? options.cluster, stamp: undefined, depth: 0 };
  };

  if (chunk.kind === 'range') {
    withFile(chunk.path, (fd) => {
      const origin = { place: chunk.path, offset: chunk.start, time: timeOfRange(fd, chunk) };
      readRange(fd, chunk, contextOf(origin, chunk.size));
    });
  } else if (chunk.kind === 'file') {
    const bytes = withFile(chunk.path, (fd) => readFileSync(fd));
    readBytes(
      bytes,
      contextOf({ place: chunk.path, offset: 0, time: lastTimeIn(bytes) ?? chunk.time }, bytes.length),
      true,
    );
  } else {
    let rest = asBuffer(chunk.bytes);
    for (const part of chunk.parts) {
      const [bytes, context, { offsets }] = [rest.subarray(0, part.length), contextOf(part, part.length), part];
      if (offsets)
        readRecords(bytes, { ...part, offsets }, context, (value, origin) =>
          readValue(value, contextOf(origin, value.length)),
        );
      else readPart(bytes, part, context);
      rest = rest.subarray(part.length);
    }
    release(chunk.bytes);
  }
  return batch.finish();
}

function readPart(bytes: Buffer, part: Part, context: Context): void {
  const framing = part.framing && FRAMINGS.find(({ name }) => name === part.framing);
  if (framing) framing.read(bytes, context, false);
  else readValue(bytes, context);
  if (part.fault) skip(part.fault, context);
}

function readValue(bytes: Buffer, context: Context): void {
  if (isAvro(bytes)) readAvro(bytes, context);
  else readBytes(bytes, context);
}

function readAvro(bytes: Buffer, context: Context): void {
  let content: AvroContent;
  try {
    content = fromAvro(bytes, context.cluster);
  } catch {
    skip(Reason.avro, context);
    return;
  }
  const { batch, progress } = context;
  if (content.json) readString(content.json, { ...context, cluster: content.cluster ?? context.cluster });
  if (content.tally) batch.merge(content.tally);
  for (const { reason, count, places } of content.unreadable ?? []) {
    batch.skip(reason, places[0] ?? progress.origin.place, Number.POSITIVE_INFINITY, count);
    for (const place of places) batch.skip(reason, place, Number.POSITIVE_INFINITY, 0);
  }
}
