import type { Micros } from './types.ts';

export const SECOND: Micros = 1_000_000;
export const MINUTE: Micros = 60 * SECOND;

/** Reads an RFC 3339 time, keeping the microseconds that `Date` drops. NaN when it is not a time. */
export function parseTime(text: string): Micros {
  const micros = /\.\d{3}(\d{1,3})/.exec(text)?.[1] ?? '';
  return Date.parse(text) * 1000 + Number(micros.padEnd(3, '0'));
}

/** Writes a time as the API server does: `2026-03-02T10:00:01.135000Z`. */
export function formatTime(time: Micros): string {
  const millis = new Date(Math.floor(time / 1000)).toISOString();
  return `${millis.slice(0, -1)}${String(time % 1000).padStart(3, '0')}Z`;
}
