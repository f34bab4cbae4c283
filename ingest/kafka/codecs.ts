import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { MAX_INFLATED_BYTES } from '../limits.ts';

// Each library loads on first use, since most workers never meet Kafka.
const require = createRequire(import.meta.url);
const lz4 = (): typeof import('lz4-napi') => require('lz4-napi');
const snappy = (): typeof import('snappy') => require('snappy');
const zstd = (): typeof import('fzstd') => require('fzstd');

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');

/** librdkafka sends raw Snappy. Java sends a 16-byte header, then blocks that each follow a 4-byte big-endian length. */
function unsnappy(batch: Buffer): Buffer {
  const block = (bytes: Buffer) => snappy().uncompressSync(bytes, { asBuffer: true }) as Buffer;
  if (!batch.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return block(batch);
  const blocks: Buffer[] = [];
  for (let at = 16; at < batch.length; at += 4 + batch.readUInt32BE(at)) {
    blocks.push(block(batch.subarray(at + 4, at + 4 + batch.readUInt32BE(at))));
  }
  return Buffer.concat(blocks);
}

function unzstd(batch: Buffer): Buffer {
  const blocks: Uint8Array[] = [];
  let size = 0;
  new (zstd().Decompress)((block) => {
    size += block.length;
    if (size > MAX_INFLATED_BYTES) throw new RangeError();
    blocks.push(block);
  }).push(batch, true);
  return Buffer.concat(blocks);
}

/** By Kafka's codec number. Snappy and LZ4 cannot expand past about 20 and 255 times, so they need no running check. */
const EXPANDERS: readonly ((batch: Buffer) => Buffer)[] = [
  (batch) => batch,
  (batch) => gunzipSync(batch, { chunkSize: 1 << 18, maxOutputLength: MAX_INFLATED_BYTES }),
  unsnappy,
  (batch) => lz4().decompressFrameSync(batch),
  unzstd,
];

/** Throws if the data is corrupt, or expands past the limit. */
export function expand(codec: number, batch: Buffer): Buffer {
  const records = EXPANDERS[codec]?.(batch);
  if (!records || records.length > MAX_INFLATED_BYTES) throw new RangeError();
  return records;
}

export const compressLz4 = (batch: Buffer): Promise<Buffer> => lz4().compressFrame(batch);
