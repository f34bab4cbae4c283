import { DURATION, INT, STRING, TIMESTAMP } from '../check/types.ts';
import { spend } from '../limits.ts';
import { quote } from '../values/text.ts';
import { NANOS_IN, type Timestamp } from '../values/time.ts';
import { CelError } from '../values/value.ts';
import { type Library, method } from './overload.ts';

const DAY = 86_400_000;

const PARTS: Record<string, (date: Date) => number> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY,
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDate: (date) => date.getUTCDate(),
  getDayOfWeek: (date) => date.getUTCDay(),
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};
const DURATION_UNITS = { getHours: 'h', getMinutes: 'm', getSeconds: 's', getMilliseconds: 'ms' };

/** Holds real zones only, so it cannot grow without end. */
const formats = new Map<string, Intl.DateTimeFormat>();

/** A Date whose UTC fields read as the clock does at an offset, in seconds. */
function clock(time: Timestamp, offset: number): Date {
  return new Date((time.seconds + offset) * 1000 + Number(time.fraction / 1_000_000n));
}

/** Seconds east of UTC, for `+05:30` or `Asia/Kolkata`. */
function offsetOf(zone: string, time: Timestamp): number | CelError {
  const colon = zone.indexOf(':');
  if (colon < 0) return zone === '' || zone === 'Local' ? 0 : namedOffset(zone, time);
  const parts = [zone.slice(0, colon), zone.slice(colon + 1)];
  const bad = parts.find((part) => !/^[+-]?\d+$/.test(part));
  if (bad !== undefined) return new CelError(`strconv.Atoi: parsing ${quote(bad)}: invalid syntax`);
  return Number(parts[0]) * 3600 + Number(parts[1]) * (zone.startsWith('-') ? -60 : 60);
}

function namedOffset(timeZone: string, time: Timestamp): number | CelError {
  spend(500);
  let format = formats.get(timeZone);
  try {
    format ??= new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return new CelError(`unknown time zone ${timeZone}`);
  }
  if (format.resolvedOptions().timeZone === timeZone) formats.set(timeZone, format);
  const [, sign = '', hours = 0, minutes = 0, seconds = 0] =
    /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(format.format(clock(time, 0))) ?? [];
  return Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

export const calendar: Library = [
  ...Object.entries(PARTS).flatMap(([name, read]) => [
    method(name, [TIMESTAMP], INT, (time) => read(clock(time, 0))),
    method(name, [TIMESTAMP, STRING], INT, (time, zone) => {
      const offset = offsetOf(zone, time);
      return offset instanceof CelError ? offset : read(clock(time, offset));
    }),
  ]),
  ...Object.entries(DURATION_UNITS).map(([name, unit]) =>
    method(name, [DURATION], INT, ({ nanos }) => Number(nanos / (NANOS_IN.get(unit) ?? 1n))),
  ),
];
