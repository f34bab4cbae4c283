import { parseTime } from '../kube/time.ts';
import type { Json, Micros } from '../kube/types.ts';

const YEAR_2200: Micros = Date.UTC(2200, 0) * 1000;
const DATE_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?) ?(?:UTC|Z|([+-]\d\d:?\d\d))?$/;
/** As the Azure portal exports it: `3/2/2026, 10:00:00.135 AM`. */
const US_DATE_TIME = /^\d\d?\/\d\d?\/\d{4},? \d\d?:\d\d:\d\d(?:\.\d+)? [AP]M$/;

/** Reads a time as exports write it: as a date, UTC unless it says otherwise, or as a count since the epoch. */
export function toMicros(value: Json | undefined): Micros | undefined {
  const time = typeof value === 'string' || typeof value === 'number' ? read(String(value)) : Number.NaN;
  return time > 0 && time < YEAR_2200 ? time : undefined;
}

function read(text: string): Micros {
  const parts = DATE_TIME.exec(text);
  if (parts) return parseTime(`${parts[1]}T${parts[2]}${parts[3] ?? 'Z'}`);
  if (US_DATE_TIME.test(text)) return parseTime(`${text} UTC`);
  // Seconds, milliseconds, microseconds or nanoseconds: in our era the size tells which.
  const count = Number(text);
  return Math.round(count * (count < 1e11 ? 1e6 : count < 1e14 ? 1e3 : count < 1e17 ? 1 : 1e-3));
}

/** The time of an event near the end of some bytes. For an event that lost its own, it beats the time of the file. */
export function lastTimeIn(bytes: Buffer): Micros | undefined {
  const end = bytes.subarray(-64 * 1024);
  const found = end.lastIndexOf('stageTimestamp');
  return found < 0 ? undefined : toMicros(/\d{4}-[\d:.T-]+Z/.exec(end.toString('latin1', found, found + 64))?.[0]);
}
