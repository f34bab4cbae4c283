import type { Origin, Part } from '../chunk.ts';
import { type Context, skip } from '../context.ts';
import { MAX_EVENT_BYTES } from '../limits.ts';
import { WINDOW_BYTES } from '../read-text.ts';
import { Reason } from '../reasons.ts';
import { scanLine } from '../scan.ts';
import type { Sheet } from '../sheet.ts';
import { headerOf, type KafkaRecord, recordsOf } from './record-batch.ts';

/** Reads the records of a Kafka batch that lie within some offsets. `readAlone` reads a value of any shape. */
export function readRecords(
  batch: Buffer,
  { place, offsets: { from, to } }: Part & Required<Pick<Part, 'offsets'>>,
  context: Context,
  readAlone: (value: Buffer, origin: Origin) => void,
): void {
  let opened: ReturnType<typeof recordsOf>;
  try {
    opened = recordsOf(batch);
  } catch {
    const count = Math.min(headerOf(batch)?.count ?? 1, to - from);
    context.batch.skip(Reason.kafkaBatch, placeOf(place, from, to), Number.POSITIVE_INFINITY, count);
    return;
  }
  const { bytes, records } = opened;
  const scan = scanner(bytes, context);
  for (const record of records) {
    const { offset, millis, cluster = context.cluster, start, end } = record;
    if (offset < from || offset >= to || scan(record)) continue;
    const origin = { place: placeOf(place, offset), cluster, time: millis > 0 ? millis * 1000 : undefined };
    if (start < end) readAlone(bytes.subarray(start, end), origin);
    else skip(Reason.empty, { ...context, progress: { ...context.progress, origin } });
  }
}

/** As `audit/2@731`, or `audit/2@731-740` for several. */
export const placeOf = (partition: string, from: number, to = from + 1): string =>
  to - from > 1 ? `${partition}@${from}-${to - 1}` : `${partition}@${from}`;

/** Most topics have one of the API server's own lines in each record. Many share one text, which halves their cost. */
function scanner(bytes: Buffer, context: Context): (record: KafkaRecord) => boolean {
  let sheet: Sheet = { text: '', encoding: 'latin1' };
  let base = 0;
  let newline = -1;
  return ({ start, end, cluster }) => {
    if (bytes[start] !== OPEN_BRACE || end - start > MAX_EVENT_BYTES) return false;
    if (end > base + sheet.text.length) {
      base = start;
      sheet = { text: bytes.toString('latin1', start, Math.max(end, start + WINDOW_BYTES)), encoding: 'latin1' };
    }
    if (newline < start) newline = (bytes.indexOf(10, start) + 1 || bytes.length + 1) - 1;
    if (newline < end - 1) return false;
    return scanLine(sheet, start - base, Math.min(newline, end) - base, cluster ? { ...context, cluster } : context);
  };
}

const OPEN_BRACE = 0x7b;
