// The clauses of `format`, as in version 2 of cel-go's string library, which Kubernetes pins.
import { isUtf8 } from 'node:buffer';
import { spend, spendOnText } from '../limits.ts';
import { compareText } from '../values/equality.ts';
import { entriesOf, isMap } from '../values/maps.ts';
import { amountOf, fromDouble, isDouble } from '../values/numbers.ts';
import { formatDouble, quote, show } from '../values/text.ts';
import { Duration, Timestamp } from '../values/time.ts';
import { Bytes, CelError, isList, typeNameOf, type Value } from '../values/value.ts';

export interface Clause {
  /** The names of the types that it takes. */
  readonly types: readonly string[];
  readonly refusal: string;
  /** Undefined when it refuses the value after all. */
  write(value: Value, precision: number): string | CelError | undefined;
}

const INTEGERS = ['int', 'uint'];
const KEYS = [...INTEGERS, 'bool', 'string'];
const PRINTABLE = [
  ...KEYS,
  'double',
  'bytes',
  'list',
  'map',
  'type',
  'null_type',
  'google.protobuf.Duration',
  'google.protobuf.Timestamp',
];
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

function asText(value: Value): string | CelError {
  if (isList(value) || isMap(value)) return asLiteral(value);
  if (!(value instanceof Bytes)) return value === null ? 'null' : show(value);
  const invalid = 'could not convert argument "invalid UTF-8 in bytes, cannot convert to string" to string';
  return isUtf8(value.value) ? show(value.value.toString()) : new CelError(invalid);
}

/** A value inside a list or map. */
function asLiteral(value: Value): string | CelError {
  spend(2);
  if (!PRINTABLE.includes(typeNameOf(value))) return new CelError(`no formatting function for ${typeNameOf(value)}`);
  if (isList(value)) return enclose('[', value.map(asLiteral), ']');
  if (isMap(value)) return enclose('{', mapPairs(entriesOf(value)), '}');
  if (isDouble(value)) {
    const amount = fromDouble(value);
    return Number.isFinite(amount) ? fixed(amount, 6) : quote(formatDouble(amount));
  }
  const text = asText(value);
  if (text instanceof CelError) return text;
  if (value instanceof Timestamp) return `timestamp("${text}")`;
  if (value instanceof Duration) return `duration("${text}")`;
  if (value instanceof Bytes) return `b${quote(text)}`;
  return typeof value === 'string' ? quote(text) : text;
}

function mapPairs(entries: [Value, Value][]): (string | CelError)[] {
  const badType = entries.map(([key]) => typeNameOf(key)).find((type) => !KEYS.includes(type));
  if (badType) return [new CelError(`no formatting function for map key of type ${badType}`)];
  return entries
    .map(([key, item]) => ({ key: String(asLiteral(key)), item: asLiteral(item) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ key, item }) => (item instanceof CelError ? item : `${key}:${item}`));
}

function enclose(open: string, parts: (string | CelError)[], close: string): string | CelError {
  return parts.find((part) => part instanceof CelError) ?? `${open}${parts.join(', ')}${close}`;
}

/** Go's `%.nf`: exact, and a tie goes to the even digit, where `toFixed` would round it up. */
function fixed(amount: number, precision: number): string {
  spendOnText(precision);
  const size = Math.abs(amount);
  const places = Math.min(precision, 100);
  let text = size < 1e21 ? size.toFixed(places) : `${BigInt(size)}${(0).toFixed(places).slice(1)}`;
  const isTie = (size * 2 ** (places + 1)) % 2 === 1;
  if (isTie && /[13579]$/.test(text)) text = text.slice(0, -1) + (Number(text.slice(-1)) - 1);
  return `${amount < 0 || Object.is(amount, -0) ? '-' : ''}${text}${'0'.repeat(precision - places)}`;
}

/** The server writes `%f` and `%e` for the en-US locale. */
function localised(write: (amount: number, precision: number) => string) {
  return (value: Value, precision: number): string | undefined => {
    if (typeof value === 'string' && !/^(NaN|-?Infinity)$/.test(value)) return undefined;
    const amount = Number(amountOf(value) ?? value);
    return Number.isFinite(amount) ? write(amount + 0, precision) : String(amount).replace('Infinity', '∞');
  };
}

function grouped(amount: number, precision: number): string {
  return fixed(amount, precision).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

function exponential(amount: number): string {
  const [mantissa, exponent = ''] = amount.toExponential(6).split('e');
  const power = exponent
    .slice(1)
    .padStart(2, '0')
    .replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit)));
  return `${mantissa}×10${exponent.startsWith('-') ? '⁻' : ''}${power}`;
}

/** The server takes the precision for a width. */
const scientific: Clause['write'] = (value, width) => {
  spendOnText(width);
  return localised(exponential)(value, width)?.padStart(width);
};

function inBase(radix: number): (value: Value) => string {
  return (value) => BigInt(amountOf(value) ?? Number(value)).toString(radix);
}

function hex(value: Value): string {
  const bytes = typeof value === 'string' ? Buffer.from(value) : value instanceof Bytes && value.value;
  return show(bytes ? bytes.toString('hex') : inBase(16)(value));
}

const HEX = {
  types: [...INTEGERS, 'string', 'bytes'],
  refusal: 'only integers, byte buffers, and strings can be formatted as hex',
};

export const CLAUSES: ReadonlyMap<string, Clause> = new Map<string, Clause>([
  [
    's',
    {
      types: PRINTABLE,
      refusal:
        'string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, and timestamps',
      write: asText,
    },
  ],
  ['d', { types: INTEGERS, refusal: 'decimal clause can only be used on integers', write: inBase(10) }],
  [
    'f',
    {
      types: ['double', 'string'],
      refusal: 'fixed-point clause can only be used on doubles',
      write: localised(grouped),
    },
  ],
  [
    'e',
    {
      types: ['double', 'string'],
      refusal: 'scientific clause can only be used on doubles',
      write: scientific,
    },
  ],
  [
    'b',
    { types: [...INTEGERS, 'bool'], refusal: 'only integers and bools can be formatted as binary', write: inBase(2) },
  ],
  ['o', { types: INTEGERS, refusal: 'octal clause can only be used on integers', write: inBase(8) }],
  ['x', { ...HEX, write: hex }],
  ['X', { ...HEX, write: (value) => hex(value).toUpperCase() }],
]);
