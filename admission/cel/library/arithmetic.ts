import { A, BYTES, DOUBLE, DURATION, INT, listOf, STRING, TIMESTAMP, type Type, UINT } from '../check/types.ts';
import { spend, spendOnText } from '../limits.ts';
import { built } from '../values/go-types.ts';
import { fromDouble, isDouble, toDouble, toInt, toUint, Uint } from '../values/numbers.ts';
import { Duration, Timestamp } from '../values/time.ts';
import { Bytes, CelError, isInt, isList, NO_OVERLOAD, type Result, type Value } from '../values/value.ts';
import { costSize, type Library, operator, scanCost } from './overload.ts';

/** The server names the function only when the left side has no such operation at all, and no methods either. */
export function unsupported(name: string, left: Value, isSupported = false): CelError {
  const hasMethods = typeof left === 'string' || left instanceof Timestamp || left instanceof Duration;
  return isSupported || hasMethods ? NO_OVERLOAD : new CelError(`no such overload: ${name}`);
}

/** An operation on two numbers of one type. Ints stay plain numbers for as long as those are exact. */
function numeric(
  name: string,
  exact: (a: bigint, b: bigint) => bigint | CelError,
  float?: (a: number, b: number) => number,
  small = float,
): (left: Value, right: Value) => Result {
  return (left, right) => {
    if (small && Number.isSafeInteger(left) && Number.isSafeInteger(right)) {
      const result = small(Number(left), Number(right));
      // Adding zero turns -0 into 0.
      if (Number.isSafeInteger(result)) return result + 0;
    }
    if (isInt(left) && isInt(right)) {
      const result = exact(BigInt(left), BigInt(right));
      return result instanceof CelError ? result : toInt(result);
    }
    if (left instanceof Uint && right instanceof Uint) {
      const result = exact(left.value, right.value);
      return result instanceof CelError ? result : toUint(result);
    }
    if (float && isDouble(left)) {
      return isDouble(right) ? toDouble(float(fromDouble(left), fromDouble(right))) : NO_OVERLOAD;
    }
    return unsupported(name, left, isInt(left) || left instanceof Uint);
  };
}

const addNumbers = numeric(
  '_+_',
  (a, b) => a + b,
  (a, b) => a + b,
);
const subtractNumbers = numeric(
  '_-_',
  (a, b) => a - b,
  (a, b) => a - b,
);
const multiply = numeric(
  '_*_',
  (a, b) => a * b,
  (a, b) => a * b,
);
const divide = numeric(
  '_/_',
  (a, b) => (b ? a / b : new CelError('division by zero')),
  (a, b) => a / b,
  (a, b) => (a - (a % b)) / b,
);
const modulo = numeric('_%_', exactModulo, undefined, (a, b) => a % b);

function exactModulo(a: bigint, b: bigint): bigint | CelError {
  if (b === 0n) return new CelError('modulus by zero');
  return a === -(2n ** 63n) && b === -1n ? new CelError('integer overflow') : a % b;
}

export function add(left: Value, right: Value): Result {
  if (typeof left === 'string') return typeof right === 'string' ? left + right : NO_OVERLOAD;
  if (isList(left)) {
    if (!isList(right)) return NO_OVERLOAD;
    if (left.length === 0 || right.length === 0) return left.length === 0 ? right : left;
    spend(left.length + right.length);
    return built(left.concat(right), '*types.concatList');
  }
  if (left instanceof Bytes) {
    if (!(right instanceof Bytes)) return NO_OVERLOAD;
    spendOnText(left.value.length + right.value.length);
    return new Bytes(Buffer.concat([left.value, right.value]));
  }
  if (left instanceof Duration && right instanceof Timestamp) return add(right, left);
  if (left instanceof Duration && right instanceof Duration) return Duration.of(left.nanos + right.nanos);
  if (left instanceof Timestamp && right instanceof Duration)
    return Timestamp.of(left.nanos + right.nanos, left.offset);
  return addNumbers(left, right);
}

function subtract(left: Value, right: Value): Result {
  if (left instanceof Timestamp && right instanceof Timestamp) return Duration.of(left.nanos - right.nanos);
  if (left instanceof Duration && right instanceof Duration) return Duration.of(left.nanos - right.nanos);
  if (left instanceof Timestamp && right instanceof Duration)
    return Timestamp.of(left.nanos - right.nanos, left.offset);
  return subtractNumbers(left, right);
}

function negate(value: Value): Result {
  if (isInt(value)) return subtractNumbers(0, value);
  if (isDouble(value)) return toDouble(-fromDouble(value));
  if (value instanceof Duration) return Duration.of(-value.nanos);
  return unsupported('-_', value, typeof value === 'boolean');
}

const closed = (...types: Type[]) => types.map((type) => [type, type, type] as const);
const SHIFTS = [...closed(DURATION), [TIMESTAMP, DURATION, TIMESTAMP]] as const;

export const arithmetic: Library = [
  ...operator('_+_', [...closed(INT, UINT, DOUBLE, listOf(A)), ...SHIFTS, [DURATION, TIMESTAMP, TIMESTAMP]], add),
  ...operator('_+_', closed(STRING, BYTES), add, {
    cost: (left, right) => scanCost(costSize(left) + costSize(right)),
    isCostStatic: true,
  }),
  ...operator('_-_', [...closed(INT, UINT, DOUBLE), ...SHIFTS, [TIMESTAMP, TIMESTAMP, DURATION]], subtract),
  ...operator('_*_', closed(INT, UINT, DOUBLE), multiply),
  ...operator('_/_', closed(INT, UINT, DOUBLE), divide),
  ...operator('_%_', closed(INT, UINT), modulo),
  ...operator(
    '-_',
    [INT, DOUBLE].map((type) => [type, type] as const),
    negate,
  ),
];
