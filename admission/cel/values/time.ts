import { INT_OVERFLOW } from './numbers.ts';
import { Box, CelError } from './value.ts';

export const SECOND = 1_000_000_000n;
const YEAR_1 = -62_135_596_800n * SECOND;
const YEAR_10000 = 253_402_300_800n * SECOND;
const RFC_3339 = /^(\d{4}-\d\d-\d\d)T(\d\d?):([0-5]\d:[0-5]\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/;
const DURATION_TERM = /(\d*)(?:\.(\d*))?([^\d.]*)/y;

export const NANOS_IN = new Map([
  ['ns', 1n],
  ['us', 1000n],
  ['\u00b5s', 1000n],
  ['\u03bcs', 1000n],
  ['ms', 1_000_000n],
  ['s', SECOND],
  ['m', 60n * SECOND],
  ['h', 3600n * SECOND],
]);

export class Duration extends Box {
  readonly nanos: bigint;

  constructor(nanos: bigint) {
    super();
    this.nanos = nanos;
  }

  static of(nanos: bigint): Duration | CelError {
    return BigInt.asIntN(64, nanos) === nanos ? new Duration(nanos) : INT_OVERFLOW;
  }

  /** Reads `1h30m` or `-1.5s`, as Go's `time.ParseDuration` does. */
  static parse(text: string): Duration | undefined {
    const terms = text.replace(/^[+-]/, '');
    if (terms === '0') return new Duration(0n);
    let nanos = 0n;
    DURATION_TERM.lastIndex = 0;
    do {
      const [, whole = '', fraction = '', unit = ''] = DURATION_TERM.exec(terms) ?? [];
      const scale = NANOS_IN.get(unit);
      if (!scale || !(whole || fraction) || Number(whole) > 2 ** 63) return undefined;
      const digits = fraction.slice(0, 18);
      nanos += BigInt(whole) * scale + BigInt(Math.trunc(Number(digits) * (Number(scale) / 10 ** digits.length)));
    } while (DURATION_TERM.lastIndex < terms.length);
    const duration = Duration.of(text.startsWith('-') ? -nanos : nanos);
    return duration instanceof Duration ? duration : undefined;
  }

  get typeName(): string {
    return 'google.protobuf.Duration';
  }

  equals(other: Duration): boolean {
    return this.nanos === other.nanos;
  }

  override toString(): string {
    const seconds = Number(this.nanos / SECOND) + Number(this.nanos % SECOND) / 1e9;
    return `${Math.abs(seconds) < 1e-6 ? seconds.toFixed(9).replace(/\.?0+$/, '') : seconds}s`;
  }
}

export class Timestamp extends Box {
  /** Since the Unix epoch. */
  readonly nanos: bigint;
  /** Minutes east of UTC. It shows only when the timestamp is written out. */
  readonly offset: number;

  constructor(nanos: bigint, offset = 0) {
    super();
    this.nanos = nanos;
    this.offset = offset;
  }

  static of(nanos: bigint, offset = 0): Timestamp | CelError {
    return nanos >= YEAR_1 && nanos < YEAR_10000 ? new Timestamp(nanos, offset) : new CelError('timestamp overflow');
  }

  static parse(text: string): Timestamp | CelError | undefined {
    const [, date, hour = '', rest, fraction = '', sign = '', hours = 0, minutes = 0] = RFC_3339.exec(text) ?? [];
    const local = `${date}T${hour.padStart(2, '0')}:${rest}.000Z`;
    const time = new Date(local);
    // Date rolls 30 February over into March.
    if (time.toJSON() !== local) return undefined;
    const offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes));
    const seconds = BigInt(time.getTime() / 1000 - offset * 60);
    return Timestamp.of(seconds * SECOND + BigInt(fraction.slice(0, 9).padEnd(9, '0')), offset);
  }

  get typeName(): string {
    return 'google.protobuf.Timestamp';
  }

  /** The nanoseconds past the second. */
  get fraction(): bigint {
    return ((this.nanos % SECOND) + SECOND) % SECOND;
  }

  get seconds(): number {
    return Number((this.nanos - this.fraction) / SECOND);
  }

  equals(other: Timestamp): boolean {
    return this.nanos === other.nanos;
  }

  override toString(): string {
    const local = new Date((this.seconds + this.offset * 60) * 1000).toISOString().slice(0, -5);
    const fraction = `.${String(this.fraction).padStart(9, '0')}`.replace(/\.?0+$/, '');
    const zone = new Date(Math.abs(this.offset) * 60_000).toISOString().slice(11, 16);
    return `${local}${fraction}${this.offset === 0 ? 'Z' : `${this.offset < 0 ? '-' : '+'}${zone}`}`;
  }
}
