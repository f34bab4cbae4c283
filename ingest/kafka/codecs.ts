import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { Decompress } from 'fzstd';
import { compressFrame, decompressFrame } from 'lz4-napi';
import { uncompressSync } from 'snappy';

/** The most that one record batch may expand to. */
export const MAX_BATCH_BYTES = 128 << 20;
/** Kafka's fetch limits count compressed bytes. Once a response has expanded to this, its rest is left for the next. */
const FETCH_BUDGET = 16 << 20;
/** The header of a record that stands in for one which could not be decompressed. */
export const UNREADABLE_HEADER = 'kube-whatif-unreadable';
export const UNREADABLE_BATCH = `its Kafka batch is corrupt or expands past ${MAX_BATCH_BYTES >> 20} MiB`;

const require = createRequire(import.meta.url);
const { KafkaJSPartialMessageError } = require('kafkajs/src/errors');
const encodeRecord: (record: object) => { buffer: Buffer } = require('kafkajs/src/protocol/recordBatch/record/v0');

const gunzipBatch = (batch: Buffer) =>
  promisify(gunzip)(batch, { chunkSize: 1 << 18, maxOutputLength: MAX_BATCH_BYTES });

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');

/** librdkafka sends raw Snappy. Java sends a 16-byte header, then blocks that each follow a 4-byte big-endian length. */
function unsnappy(batch: Buffer): Buffer {
  const block = (bytes: Buffer) => uncompressSync(bytes, { asBuffer: true }) as Buffer;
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
  new Decompress((block) => {
    size += block.length;
    if (size > MAX_BATCH_BYTES) throw new RangeError();
    blocks.push(block);
  }).push(batch, true);
  return Buffer.concat(blocks);
}

/**
 * kafkajs fetches a batch that its codec throws on again and again. Standing in for its records, whose count precedes
 * them as a 4-byte big-endian integer, makes each a dead letter at its own offset and lets the stream go on.
 */
function standIns(batch: Buffer): Buffer {
  const count = new DataView(batch.buffer).getInt32(batch.byteOffset - 4);
  const headers = { [UNREADABLE_HEADER]: 'true' };
  return Buffer.concat(
    Array.from({ length: count }, (_, offsetDelta) => encodeRecord({ offsetDelta, headers }).buffer),
  );
}

/** The batches of one fetch response are views of one buffer. */
const expanded = new WeakMap<ArrayBufferLike, number>();

function bounded(expand: (batch: Buffer) => Buffer | Promise<Buffer>) {
  return async (batch: Buffer): Promise<Buffer> => {
    const spent = expanded.get(batch.buffer) ?? 0;
    // kafkajs takes this for the usual cut-off batch at the end of a response, and keeps what came before it.
    if (spent >= FETCH_BUDGET) throw new KafkaJSPartialMessageError('left for the next fetch');
    try {
      const records = await expand(batch);
      expanded.set(batch.buffer, spent + records.length);
      return records.length > MAX_BATCH_BYTES ? standIns(batch) : records;
    } catch {
      expanded.set(batch.buffer, FETCH_BUDGET);
      return standIns(batch);
    }
  };
}

type Encoded = { buffer: Buffer };

/** By Kafka's codec number. Snappy and LZ4 cannot expand past about 20 and 255 times, so they need no running check. */
export const CODECS = {
  1: () => ({ decompress: bounded(gunzipBatch), compress: ({ buffer }: Encoded) => promisify(gzip)(buffer) }),
  2: () => ({ decompress: bounded(unsnappy) }),
  3: () => ({ decompress: bounded(decompressFrame), compress: ({ buffer }: Encoded) => compressFrame(buffer) }),
  4: () => ({ decompress: bounded(unzstd) }),
};
