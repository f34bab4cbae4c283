// A batch of records as Kafka stores and sends it (format 2). Integers are big-endian, and varints are zigzag.
//
//   header  i64 baseOffset, i32 length, i32 epoch, i8 format, u32 crc, i16 attributes, i32 lastOffsetDelta,
//           i64 baseTimestamp, i64 maxTimestamp, i64 producerId, i16 producerEpoch, i32 sequence, i32 count
//   record  varint length, i8 attributes, varint timestampDelta, varint offsetDelta, key, value, varint count of headers,
//           and a key and a value for each. Keys and values follow a varint length, which is -1 for null.
//
// The records may be compressed together.
import { expand } from './codecs.ts';
import { CLUSTER_HEADER } from './delivery.ts';

const HEADER_BYTES = 61;
const CODEC = 0x7;
const IS_APPEND_TIME = 0x8;
const IN_TRANSACTION = 0x10;
const IS_CONTROL = 0x20;

export type BatchHeader = NonNullable<ReturnType<typeof headerOf>>;

/** Undefined unless the bytes start with a whole batch. */
export function headerOf(bytes: Buffer) {
  if (bytes.length < HEADER_BYTES || bytes[16] !== 2) return undefined;
  const length = 12 + bytes.readInt32BE(8);
  if (length > bytes.length) return undefined;
  const attributes = bytes.readInt16BE(21);
  const from = Number(bytes.readBigInt64BE(0));
  return {
    length,
    from,
    to: from + bytes.readInt32BE(23) + 1,
    count: bytes.readInt32BE(57),
    codec: attributes & CODEC,
    isAppendTime: (attributes & IS_APPEND_TIME) !== 0,
    millis: Number(bytes.readBigInt64BE(attributes & IS_APPEND_TIME ? 35 : 27)),
    producerId: bytes.readBigInt64BE(43).toString(),
    inTransaction: (attributes & IN_TRANSACTION) !== 0,
    isControl: (attributes & IS_CONTROL) !== 0,
  };
}

export interface KafkaRecord {
  readonly offset: number;
  readonly millis: number;
  readonly cluster: string | undefined;
  /** Where its value lies in the batch's `bytes`. */
  readonly start: number;
  readonly end: number;
}

/** Throws if the batch is corrupt, or expands past the limit. */
export function recordsOf(batch: Buffer): { bytes: Buffer; records: KafkaRecord[] } {
  const { from, count, codec, millis, isAppendTime } = headerOf(batch) as BatchHeader;
  const cursor = new Cursor(expand(codec, batch.subarray(HEADER_BYTES)));
  const records: KafkaRecord[] = [];
  while (records.length < count) {
    cursor.varint();
    cursor.at++;
    const delay = cursor.varint();
    const offset = from + cursor.varint();
    cursor.field();
    const start = cursor.field();
    const end = cursor.at;
    let cluster: string | undefined;
    for (let headers = cursor.varint(); headers > 0; headers--) {
      if (cursor.text() === CLUSTER_HEADER) cluster = cursor.text() || undefined;
      else cursor.field();
    }
    records.push({ offset, millis: isAppendTime ? millis : millis + delay, cluster, start, end });
  }
  return { bytes: cursor.bytes, records };
}

class Cursor {
  readonly bytes: Buffer;
  at = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  varint(): number {
    let byte = this.bytes[this.at++];
    if (byte === undefined) throw new RangeError();
    const isNegative = byte & 1;
    let value = (byte & 127) >> 1;
    for (let scale = 64; byte >= 128; scale *= 128) {
      byte = this.bytes[this.at++] ?? 0;
      value += (byte & 127) * scale;
    }
    return isNegative ? -value - 1 : value;
  }

  /** Passes over a key or a value, and returns where it starts. */
  field(): number {
    const length = Math.max(0, this.varint());
    this.at += length;
    return this.at - length;
  }

  text(): string {
    const start = this.field();
    return this.bytes.toString('utf8', start, this.at);
  }
}
