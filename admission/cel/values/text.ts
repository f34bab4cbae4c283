// Text as Go counts and prints it, which the server's results and messages follow.
import { spend, spendOnText } from '../limits.ts';
import { isBuilt } from './go-types.ts';
import { entriesOf, isMap } from './maps.ts';
import { fromDouble, isDouble } from './numbers.ts';
import { Optional } from './optional.ts';
import { Bytes, isJsonMap, isList, type Value } from './value.ts';

const SURROGATE = /[\ud800-\udfff]/;
const ESCAPES = new Map([...'\x07\b\f\n\r\t\v\\"'].map((char, index) => [char, `\\${'abfnrtv\\"'[index]}`]));

/** Something to index and slice by code point: nearly always the text itself. */
export function codePoints(text: string): string | string[] {
  if (!SURROGATE.test(text)) return text;
  spend(text.length);
  return [...text];
}

/** Escapes quotes, backslashes and the control characters that have a letter. */
export function escapeCommon(text: string): string {
  return text.replace(/[\p{Cc}\\"]/gu, (char) => ESCAPES.get(char) ?? char);
}

/** Go's `%q`. */
export function quote(text: string): string {
  const escaped = escapeCommon(text).replace(/[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (char) => {
    const code = char.codePointAt(0) ?? 0;
    const [letter, width] = code < 0x80 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return `\\${letter}${code.toString(16).padStart(width, '0')}`;
  });
  return `"${escaped}"`;
}

/** Go's `%g`: the fewest digits, with an exponent from a million up. */
export function formatDouble(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : `${value > 0 ? '+' : '-'}Inf`;
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  const size = Math.abs(value);
  return size >= 1e-4 && size < 1e6 ? String(value) : value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
}

/** Inside a list or map of an input, a value is still as Go decoded it. */
function showInner(value: Value): string {
  spend(1);
  if (isList(value)) return `[${value.map(showInner).join(' ')}]`;
  if (!isJsonMap(value)) return value === null ? '<nil>' : show(value);
  const pairs = entriesOf(value).map((entry) => entry.map(showInner).join(':'));
  return `map[${pairs.sort().join(' ')}]`;
}

/** Go's `%v`: a value as it appears inside an error message. */
export function show(value: Value): string {
  spend(1);
  if (value === null) return '0';
  if (isDouble(value)) return formatDouble(fromDouble(value));
  if (isList(value)) return `[${value.map(isBuilt(value) ? show : showInner).join(', ')}]`;
  if (isMap(value)) {
    const pairs = entriesOf(value).map((entry) => entry.map(isJsonMap(value) ? showInner : show).join(': '));
    return `{${pairs.join(', ')}}`;
  }
  if (value instanceof Bytes) return `[${value.value.join(' ')}]`;
  if (value instanceof Optional)
    return value.value === undefined ? 'optional.none()' : `optional(${show(value.value)})`;
  const text = String(value);
  spendOnText(text.length);
  return text;
}
