import { isUtf8 } from 'node:buffer';
import {
  A,
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  DYN,
  INT,
  STRING,
  TIMESTAMP,
  type Type,
  typeOf,
  UINT,
} from '../check/types.ts';
import { Problem } from '../compile-error.ts';
import { spendOnText } from '../limits.ts';
import { fromDouble, INT_OVERFLOW, toDouble, toInt, toUint, UINT_OVERFLOW } from '../values/numbers.ts';
import { formatDouble } from '../values/text.ts';
import { Duration, SECOND, Timestamp } from '../values/time.ts';
import { Bytes, CelError, type Result, TypeValue, typeNameOf } from '../values/value.ts';
import { func, type Library, type Overload, SCANS, scanCost } from './overload.ts';

const BOOLS = new Map([
  ...['1', 't', 'T', 'true', 'TRUE', 'True'].map((text) => [text, true] as const),
  ...['0', 'f', 'F', 'false', 'FALSE', 'False'].map((text) => [text, false] as const),
]);

function parseInteger(text: string, syntax: RegExp, convert: (value: bigint) => Result): Result | undefined {
  const value = syntax.test(text) && Math.abs(Number(text)) < 1e20 ? convert(BigInt(text)) : undefined;
  return value instanceof CelError ? undefined : value;
}

function parseDouble(text: string): Result | undefined {
  if (/^nan$/i.test(text)) return Number.NaN;
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  const plain = text.replace(/(?<=\d)_(?=\d)/g, '');
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : parseHexadecimal(plain);
  return Number.isFinite(value) ? toDouble(value) : undefined;
}

/** `0x1.8p3` is 12. NaN for anything else. */
function parseHexadecimal(text: string): number {
  const [, sign, whole, fraction = '', power] = /^([+-]?)0x([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i.exec(text) ?? [];
  return Number(`${sign}1`) * Number(`0x${whole}${fraction}`) * 2 ** (Number(power) - 4 * fraction.length);
}

function fromText(name: string, type: Type, parse: (text: string) => Result | undefined): Overload {
  const error = new CelError(`type conversion error from 'string' to '${type.name}'`);
  const run = (text: string) => parse(text) ?? error;
  return func(name, [STRING], type, run, {
    checkLiterals({ args: [arg] }) {
      if (type !== DURATION && type !== TIMESTAMP) return;
      const isBad = arg?.kind === 'literal' && run(String(arg.value)) instanceof CelError;
      if (isBad) throw new Problem(`invalid ${name} argument`, arg.at);
    },
  });
}

function decode({ value }: Bytes): Result {
  spendOnText(value.length);
  return isUtf8(value) ? value.toString() : new CelError('invalid UTF-8 in bytes, cannot convert to string');
}

const TARGETS = {
  bool: BOOL,
  bytes: BYTES,
  double: DOUBLE,
  duration: DURATION,
  int: INT,
  string: STRING,
  timestamp: TIMESTAMP,
  uint: UINT,
};

export const conversions: Library = [
  ...Object.entries<Type>(TARGETS).map(([name, type]) => func(name, [type], type, (value) => value)),
  func('dyn', [A], DYN, (value) => value),
  func('type', [A], typeOf(A), (value) => new TypeValue(typeNameOf(value))),

  fromText('bool', BOOL, (text) => BOOLS.get(text)),
  fromText('int', INT, (text) => parseInteger(text, /^[+-]?\d+$/, toInt)),
  fromText('uint', UINT, (text) => parseInteger(text, /^\d+$/, toUint)),
  fromText('double', DOUBLE, parseDouble),
  fromText('duration', DURATION, Duration.parse),
  fromText('timestamp', TIMESTAMP, Timestamp.parse),
  func('bytes', [STRING], BYTES, (text) => new Bytes(Buffer.from(text)), { ...SCANS, isCostStatic: true }),

  func('int', [UINT], INT, ({ value }) => toInt(value)),
  func('int', [DOUBLE], INT, (double) => {
    const value = fromDouble(double);
    return Math.abs(value) < 2 ** 63 ? toInt(BigInt(Math.trunc(value))) : INT_OVERFLOW;
  }),
  func('int', [DURATION], INT, ({ nanos }) => toInt(nanos)),
  func('int', [TIMESTAMP], INT, ({ seconds }) => seconds),
  func('uint', [INT], UINT, (value) => toUint(BigInt(value))),
  func('uint', [DOUBLE], UINT, (double) => {
    const value = fromDouble(double);
    return value >= 0 && value < 2 ** 64 ? toUint(BigInt(Math.trunc(value))) : UINT_OVERFLOW;
  }),
  func('double', [INT], DOUBLE, (value) => toDouble(Number(value))),
  func('double', [UINT], DOUBLE, ({ value }) => toDouble(Number(value))),
  func('timestamp', [INT], TIMESTAMP, (seconds) => Timestamp.of(BigInt(seconds) * SECOND)),

  ...[INT, UINT, BOOL, DURATION, TIMESTAMP].map((type: Type) =>
    func('string', [type], STRING, (value) => String(value)),
  ),
  func('string', [DOUBLE], STRING, (value) => formatDouble(fromDouble(value))),
  func('string', [BYTES], STRING, decode, { cost: ({ value }) => scanCost(value.length), isCostStatic: true }),
];

/** The server runs these while it compiles, when the argument is a constant. */
export const CONVERSION_NAMES: ReadonlySet<string> = new Set(conversions.map(({ name }) => name));
