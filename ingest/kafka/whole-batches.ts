// kafkajs would decompress every batch in the consumer's thread, and make several objects of each record. That costs
// more than all the rest of reading. Here a batch passes through kafkajs as one message, for a worker to open.
import { createRequire } from 'node:module';
import type { KafkaMessage } from 'kafkajs';
import type { Records } from './delivery.ts';
import { type BatchHeader, headerOf } from './record-batch.ts';

interface Decoder {
  readonly buffer: Buffer;
  offset: number;
}

const require = createRequire(import.meta.url);
const path = require.resolve('kafkajs/src/protocol/recordBatch/v0/decoder');
const decodeEach: (decoder: Decoder) => unknown = require(path);

// kafkajs loads the user of this module with its first fetch.
(require.cache[path] as NodeJS.Module).exports = (decoder: Decoder) => {
  const rest = decoder.buffer.subarray(decoder.offset);
  const header = headerOf(rest);
  // kafkajs needs the markers that end transactions, and knows what to do with a batch that the response cut off.
  if (!header || header.isControl) return decodeEach(decoder);
  decoder.offset += header.length;
  return { records: [{ offset: `${header.to - 1}`, value: rest.subarray(0, header.length), batchContext: header }] };
};

/** What one of kafkajs's messages holds from an offset on. */
export function recordsIn(message: KafkaMessage, from: number): Records {
  const header = (message as { batchContext?: BatchHeader }).batchContext;
  if (!header) throw new Error('the topic holds messages in a format from before Kafka 0.11');
  return {
    batch: message.value as Buffer,
    from: Math.max(from, header.from),
    to: header.to,
    isCompressed: header.codec > 0,
  };
}
