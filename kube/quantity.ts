import { InputError } from './input-error.ts';
import { remembering } from './remember.ts';

export type QuantityFormat = 'DecimalSI' | 'BinarySI' | 'DecimalExponent';

/** The scales that quantities are rounded to, in nanos. */
export const MILLI = 1_000_000n;
export const UNIT = 1_000_000_000n;

const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?([eEinumkKMGTP]*[-+]?\d*)$/;
const BAD_SYNTAX = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
const BAD_SUFFIX = "unable to parse quantity's suffix";
const MAX_BINARY = (2n ** 63n - 1n) * UNIT;
/** Our own limit: `1e999999999` would take minutes to expand. */
const MAX_DIGITS = 1000;

/** An exact, immutable amount with the spelling rules of apimachinery's `resource.Quantity`. */
export class Quantity {
  static readonly ZERO = new Quantity(0n);

  /** The amount in billionths, the finest that the server keeps. */
  readonly nanos: bigint;
  readonly format: QuantityFormat;
  #text: string | undefined;

  constructor(nanos: bigint, format: QuantityFormat = 'DecimalSI', text?: string) {
    this.nanos = nanos;
    this.format = format;
    this.#text = text;
  }

  /** A whole number of units. */
  static of(count: number | bigint, format?: QuantityFormat): Quantity {
    return new Quantity(BigInt(count) * UNIT, format);
  }

  /** A sum is spelt like its first term that is not zero. */
  add(other: Quantity): Quantity {
    return new Quantity(this.nanos + other.nanos, this.isZero() ? other.format : this.format);
  }

  sub(other: Quantity): Quantity {
    return new Quantity(this.nanos - other.nanos, this.isZero() ? other.format : this.format);
  }

  compare(other: Quantity): -1 | 0 | 1 {
    if (this.nanos === other.nanos) return 0;
    return this.nanos < other.nanos ? -1 : 1;
  }

  isZero(): boolean {
    return this.nanos === 0n;
  }

  /** Rounds away from zero to a multiple of `step` nanos. API defaulting rounds every resource list to MILLI. */
  roundUp(step = MILLI): Quantity {
    return this.nanos % step === 0n ? this : new Quantity(divideUp(this.nanos, step) * step, this.format);
  }

  /** Whole units, rounded away from zero. */
  value(): bigint {
    return divideUp(this.nanos, UNIT);
  }

  /** Thousandths, rounded away from zero. */
  milliValue(): bigint {
    return divideUp(this.nanos, MILLI);
  }

  /** The nearest double. */
  toNumber(): number {
    return Number(`${this.nanos}e-9`);
  }

  /** The canonical spelling: `1500m` for 1.5, `1536Mi` for 1.5Gi. */
  toString(): string {
    this.#text ??= spell(this.nanos, this.format);
    return this.#text;
  }

  toJSON(): string {
    return this.toString();
  }
}

/**
 * Takes numbers too, as manifests write `cpu: 2`.
 * @throws {InputError} with the server's own words, which name no field.
 */
export const parseQuantity = remembering(4096, (input: string | number) => parse(String(input)));

function parse(text: string): Quantity {
  if (text.length > MAX_DIGITS) throw new InputError(`quantities may have at most ${MAX_DIGITS} digits`);
  const parts = text ? SYNTAX.exec(text) : null;
  if (!parts) throw new InputError(BAD_SYNTAX);
  const [, sign, padded = '', fraction = '', suffix = ''] = parts;
  const { format, exponent, kibis } = readSuffix(suffix);
  if (exponent > MAX_DIGITS) throw new InputError(`quantities may have at most ${MAX_DIGITS} digits`);

  const whole = padded.replace(/^0+/, '') || '0';
  const digits = whole + fraction;
  const scale = exponent - fraction.length;
  const mantissa = BigInt(digits) << BigInt(10 * kibis);
  const shift = Math.max(scale + 9, -2 * MAX_DIGITS);
  let nanos = shift >= 0 ? mantissa * 10n ** BigInt(shift) : divideUp(mantissa, 10n ** BigInt(-shift));
  if (format === 'BinarySI' && nanos > MAX_BINARY) nanos = MAX_BINARY;

  // The server keeps a spelling that passes its quick test for being canonical, as `+1` and `1.500` do.
  const keepsSpelling =
    format === 'BinarySI'
      ? !fraction && whole.length + 3 * kibis <= 14 && BigInt(whole) % 8n !== 0n
      : digits.length <= 18 && scale >= -9 && scale % 3 === 0 && whole !== '0' && !digits.endsWith('000');
  const isBinaryFraction = format === 'BinarySI' && nanos > 0n && nanos < UNIT;
  return new Quantity(
    sign === '-' ? -nanos : nanos,
    isBinaryFraction ? 'DecimalSI' : format,
    keepsSpelling ? text : undefined,
  );
}

function readSuffix(suffix: string): { format: QuantityFormat; exponent: number; kibis: number } {
  const decimal = DECIMAL_SUFFIXES.indexOf(suffix);
  if (decimal >= 0) return { format: 'DecimalSI', exponent: 3 * decimal - 9, kibis: 0 };
  const kibis = BINARY_SUFFIXES.indexOf(suffix);
  if (kibis >= 0) return { format: 'BinarySI', exponent: 0, kibis };
  if (/^[eE][-+]?\d+$/.test(suffix)) return { format: 'DecimalExponent', exponent: Number(suffix.slice(1)), kibis: 0 };
  throw new InputError(BAD_SUFFIX);
}

function spell(nanos: bigint, format: QuantityFormat): string {
  if (nanos === 0n) return '0';
  if (format === 'BinarySI' && nanos % UNIT === 0n && (nanos < 0n ? -nanos : nanos) >= 1024n * UNIT) {
    const [mantissa, kibis] = factorOut(nanos / UNIT, 1024n);
    return `${mantissa}${BINARY_SUFFIXES[kibis] ?? ''}`;
  }
  const [mantissa, thousands] = factorOut(nanos, 1000n);
  if (format === 'DecimalExponent' && thousands !== 3) return `${mantissa}e${3 * thousands - 9}`;
  return `${mantissa}${DECIMAL_SUFFIXES[thousands] ?? ''}`;
}

function factorOut(amount: bigint, base: bigint): [rest: bigint, times: number] {
  let times = 0;
  let rest = amount;
  for (; rest % base === 0n; times++) rest /= base;
  return [rest, times];
}

function divideUp(amount: bigint, divisor: bigint): bigint {
  return (amount + (amount < 0n ? 1n - divisor : divisor - 1n)) / divisor;
}
