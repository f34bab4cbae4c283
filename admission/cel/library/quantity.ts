import { InputError } from '../../../kube/input-error.ts';
import { parseQuantity, type Quantity, UNIT } from '../../../kube/quantity.ts';
import { BOOL, DOUBLE, INT, opaque, STRING } from '../check/types.ts';
import { toDouble, toInt } from '../values/numbers.ts';
import { CelError, type Int, LibraryValue, type Value } from '../values/value.ts';
import { comparisons, func, type Library, method, SCANS } from './overload.ts';

/**
 * The server holds a quantity as an int64 times a power of ten where it can, and its answers show it:
 * `1000m` and `1.5Gi` are not integers to it.
 */
class QuantityValue extends LibraryValue {
  readonly nanos: bigint;
  /** Worked out only when asked for. It gives undefined for a quantity held as a big decimal. */
  readonly exponent: () => number | undefined;

  constructor(nanos: bigint, exponent: () => number | undefined) {
    super();
    this.nanos = nanos;
    this.exponent = exponent;
  }

  get typeName(): string {
    return QUANTITY.name;
  }

  equals(other: QuantityValue): boolean {
    return this.isComparableWith(other) && this.nanos === other.nanos;
  }

  override isComparableWith(other: Value): boolean {
    return other instanceof QuantityValue && !(other instanceof Sum);
  }
}

/** The server does not know a result of `add` or `sub` for a quantity when it stands to the right of `==`. */
class Sum extends QuantityValue {}

const QUANTITY = opaque('kubernetes.Quantity', QuantityValue);

function parse(text: string): QuantityValue | CelError {
  try {
    const parsed = parseQuantity(text);
    return new QuantityValue(parsed.nanos, () => exponentOf(text, parsed));
  } catch (thrown) {
    if (thrown instanceof InputError) return new CelError(thrown.message);
    throw thrown;
  }
}

function exponentOf(text: string, { nanos }: Quantity): number | undefined {
  const [, whole = '', fraction = '', suffix = ''] = /^[+-]?0*(\d*)\.?(\d*)(.*)$/.exec(text) ?? [];
  const digits = (whole.length || 1) + fraction.length;
  if (suffix.endsWith('i')) {
    const isShort = digits + 3 * ('KMGTPE'.indexOf(suffix.charAt(0)) + 1) <= 14;
    return isShort && !fraction && fitsInt64(nanos, 0) ? 0 : undefined;
  }
  const power = suffix.length > 1 ? Number(suffix.slice(1)) : 3 * 'num kMGTPE'.indexOf(suffix || ' ') - 9;
  return digits <= 18 && power - fraction.length >= -9 ? power - fraction.length : undefined;
}

function mantissa(nanos: bigint, exponent: number): bigint {
  return nanos / 10n ** BigInt(exponent + 9);
}

function fitsInt64(nanos: bigint, exponent: number): boolean {
  return !(toInt(mantissa(nanos, exponent)) instanceof CelError);
}

function sum(a: QuantityValue, b: QuantityValue, sign: bigint): QuantityValue {
  const nanos = a.nanos + sign * b.nanos;
  let exponent: number | undefined;
  const [first, second] = [a.exponent(), b.exponent()];
  if (first !== undefined && second !== undefined) {
    const common = b.nanos === 0n ? first : a.nanos === 0n ? second : Math.min(first, second);
    if ([a.nanos, b.nanos, nanos].every((amount) => fitsInt64(amount, common))) exponent = common;
  }
  return new Sum(nanos, () => exponent);
}

function whole(count: Int): QuantityValue {
  return new QuantityValue(BigInt(count) * UNIT, () => 0);
}

function asInteger({ nanos, exponent }: QuantityValue): Int | CelError {
  const isInteger = (exponent() ?? -1) >= 0 && fitsInt64(nanos, 0);
  return isInteger ? toInt(nanos / UNIT) : new CelError('cannot convert value to integer');
}

function asFloat({ nanos, exponent }: QuantityValue): number {
  const power = exponent() ?? -9;
  return Number(mantissa(nanos, power)) * Number(`1e${power}`);
}

export const quantity: Library = [
  func('quantity', [STRING], QUANTITY, parse, SCANS),
  func('isQuantity', [STRING], BOOL, (text) => !(parse(text) instanceof CelError), SCANS),
  func('sign', [QUANTITY], INT, ({ nanos }) => Math.sign(Number(nanos))),
  method('isInteger', [QUANTITY], BOOL, (value) => !(asInteger(value) instanceof CelError)),
  method('asInteger', [QUANTITY], INT, asInteger),
  method('asApproximateFloat', [QUANTITY], DOUBLE, (value) => toDouble(asFloat(value))),
  method('add', [QUANTITY, QUANTITY], QUANTITY, (a, b) => sum(a, b, 1n)),
  method('add', [QUANTITY, INT], QUANTITY, (a, b) => sum(a, whole(b), 1n)),
  method('sub', [QUANTITY, QUANTITY], QUANTITY, (a, b) => sum(a, b, -1n)),
  method('sub', [QUANTITY, INT], QUANTITY, (a, b) => sum(a, whole(b), -1n)),
  ...comparisons(QUANTITY, (a, b) => (a.nanos < b.nanos ? -1 : Number(a.nanos > b.nanos))),
];
