import { createRequire } from 'node:module';
import type { Schema, Type } from 'avsc';
import request from '../../schemas/request.avsc.json' with { type: 'json' };
import verdict from '../../schemas/verdict.avsc.json' with { type: 'json' };

const SCHEMAS = { request, verdict };
type SchemaName = keyof typeof SCHEMAS;

const require = createRequire(import.meta.url);
const types = new Map<SchemaName, Type>();

/** avsc is loaded on first use, so that a run without Avro never pays for it. */
function typeOf(name: SchemaName): Type {
  const type = types.get(name) ?? require('avsc').Type.forSchema(SCHEMAS[name] as Schema, { omitRecordMethods: true });
  types.set(name, type);
  return type;
}

/** Confluent's framing is a zero byte and a 4-byte big-endian schema id, before the plain record. */
export const FRAME_BYTES = 5;

/** A number stands for Confluent's framing, with that schema id. */
export type Encoding = 'plain' | 'json' | number;

export function encodeAvro(name: SchemaName, record: object, encoding: Encoding): Buffer {
  if (encoding === 'json') return Buffer.from(typeOf(name).toString(record));
  const plain = typeOf(name).toBuffer(record);
  if (encoding === 'plain') return plain;
  const frame = Buffer.alloc(FRAME_BYTES);
  frame.writeUInt32BE(encoding, 1);
  return Buffer.concat([frame, plain]);
}

/** avsc's cursor over a buffer. */
interface Tap {
  pos: number;
  readLong(): number;
  readInt(): number;
}

/**
 * Reads the fields that this version knows; later versions add theirs at the end. avsc alone would believe a length of
 * a billion items and read on past the end, so its cursor is made to stop there, and at a length that cannot be true.
 */
export function decodeAvro(name: SchemaName, bytes: Buffer): unknown {
  if (bytes[0] === '{'.charCodeAt(0)) return typeOf(name).fromString(bytes.toString());
  const tap: Tap = new (require('avsc/lib/utils').Tap)(bytes);
  const read = tap.readLong.bind(tap);
  const checked = <T>(value: T, possible = true) => {
    if (!possible || tap.pos < 0 || tap.pos > bytes.length) throw new RangeError('not a whole Avro record');
    return value;
  };
  tap.readInt = () => checked(read());
  tap.readLong = () => {
    const long = read();
    // The only longs in our schemas that are not lengths are times.
    return checked(long, Math.abs(long) <= bytes.length || long >= 2 ** 32);
  };
  return checked((typeOf(name) as Type & { _read(tap: Tap): unknown })._read(tap));
}
