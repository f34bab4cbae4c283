import { constants, createGunzip, gunzipSync } from 'node:zlib';
import { type Context, skip } from './context.ts';
import { MAX_INFLATED_BYTES, MIB } from './limits.ts';
import { Reason } from './reasons.ts';

/** At deflate's best ratio, about 1000 to 1, a step of this size gives 64 MiB. */
const STEP_BYTES = 64 * 1024;

export const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** The size that a gzip trailer states. It is of the last member only, and means nothing in a file cut short. */
export const statedSize = (bytes: Buffer) => (bytes.length < 4 ? 0 : bytes.readUInt32LE(bytes.length - 4));

/** Decompresses all members. Of data that is cut short it returns what there is. */
export function inflate(bytes: Buffer, context: Context): Buffer {
  const { progress } = context;
  const maxOutputLength = Math.max(1, Math.min(progress.allowance, MAX_INFLATED_BYTES));
  const chunkSize = Math.min(Math.max(statedSize(bytes), 4 * bytes.length), 100 * bytes.length, maxOutputLength) + 64;
  for (const finishFlush of [constants.Z_FINISH, constants.Z_SYNC_FLUSH]) {
    try {
      const inflated = gunzipSync(bytes, { chunkSize, maxOutputLength, finishFlush });
      progress.allowance -= inflated.length;
      return inflated;
    } catch (error) {
      const tooLarge = error instanceof RangeError;
      if (finishFlush === constants.Z_FINISH) skip(tooLarge ? Reason.tooInflated : Reason.gzip, context);
      if (tooLarge) progress.allowance -= maxOutputLength;
      if ((error as NodeJS.ErrnoException).code !== 'Z_BUF_ERROR') break;
    }
  }
  return Buffer.alloc(0);
}

/** Decompresses on Node's own threads. Unlike a piped stream, it gives all that came before any damage. */
export async function* inflateStream(input: AsyncIterable<Buffer>, onDamage: () => void): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: 2 * MIB });
  const output: Buffer[] = [];
  let wake = () => {};
  gunzip.on('data', (piece) => output.push(piece));
  gunzip.on('error', onDamage);
  gunzip.on('close', () => wake());
  const step = (start: (done: () => void) => void) =>
    new Promise<void>((resolve) => {
      wake = resolve;
      if (gunzip.closed) resolve();
      else start(resolve);
    });
  try {
    for await (const piece of input) {
      for (let from = 0; from < piece.length; from += STEP_BYTES) {
        await step((done) => gunzip.write(piece.subarray(from, from + STEP_BYTES), done));
        yield* output.splice(0);
      }
    }
    await step(() => gunzip.end());
    yield* output;
  } finally {
    gunzip.destroy();
  }
}
