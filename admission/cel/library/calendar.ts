import { remembering } from '../../../kube/remember.ts';
import { DURATION, INT, STRING, TIMESTAMP } from '../check/types.ts';
import { spend } from '../limits.ts';
import { quote } from '../values/text.ts';
import { NANOS_IN, SECOND, type Timestamp } from '../values/time.ts';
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

const formatOf = remembering(100, formatFor);

/** A Date whose UTC fields read as the clock does at an offset, in seconds. */
function clock(time: Timestamp, offset: number): Date {
  return new Date((time.seconds + offset) * 1000 + Number(time.fraction / 1_000_000n));
}

/** Seconds east of UTC, for `+05:30` or `Asia/Kolkata`. */
function offsetOf(zone: string, time: Timestamp): number | CelError {
  spend(zone.length);
  const colon = zone.indexOf(':');
  if (colon < 0) return zone === '' || zone === 'Local' ? 0 : namedOffset(zone, time);
  const parts = [zone.slice(0, colon), zone.slice(colon + 1)];
  const bad = parts.find((part) => !/^[+-]?\d+$/.test(part));
  if (bad !== undefined) return new CelError(`strconv.Atoi: parsing ${quote(bad)}: invalid syntax`);
  return Number(parts[0]) * 3600 + Number(parts[1]) * (zone.startsWith('-') ? -60 : 60);
}

function formatFor(timeZone: string): Intl.DateTimeFormat | undefined {
  spend(2000);
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    // Intl ignores case, and the server does not.
    const known = format.resolvedOptions().timeZone;
    return known !== timeZone && known.toLowerCase() === timeZone.toLowerCase() ? undefined : format;
  } catch (thrown) {
    if (thrown instanceof RangeError) return undefined;
    throw thrown;
  }
}

function namedOffset(timeZone: string, time: Timestamp): number | CelError {
  spend(100);
  const format = formatOf(timeZone);
  if (!format) return new CelError(`unknown time zone ${timeZone}`);

  const [, sign = '', hours = 0, minutes = 0, seconds = 0] =
    /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(format.format(clock(time, 0))) ?? [];
  return Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

/** The server counts seconds and longer units in a double, so a hair under a whole one can round up. */
function count(nanos: bigint, unit: bigint): number {
  const fraction = unit < SECOND ? 0 : Number(nanos % unit) / Number(unit);
  return Math.trunc(Number(nanos / unit) + fraction) + 0;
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
    method(name, [DURATION], INT, ({ nanos }) => count(nanos, NANOS_IN.get(unit) ?? 1n)),
  ),
];
