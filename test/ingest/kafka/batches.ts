import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { RecordBatch } = require('kafkajs/src/protocol/recordBatch/v0');
const encodeRecord = require('kafkajs/src/protocol/recordBatch/record/v0');

/** A record batch as kafkajs's producer writes it, as a message of partition `audit/0`. */
export async function batchOf(records, { from = 0, millis = 1.8e12, compression = 0 } = {}) {
  const { buffer } = await RecordBatch({
    compression,
    firstOffset: from,
    firstTimestamp: millis,
    lastOffsetDelta: records.length - 1,
    records: records.map((record, offsetDelta) => encodeRecord({ offsetDelta, ...record })),
  });
  return { value: buffer, place: 'audit/0', offsets: { from, to: from + records.length } };
}
