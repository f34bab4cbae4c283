import { BOOL, INT, listOf, STRING } from '../check/types.ts';
import { spend, spendOnText } from '../limits.ts';
import { codePoints, escapeCommon, show } from '../values/text.ts';
import { CelError, type Int, type List, NO_OVERLOAD, type Result } from '../values/value.ts';
import { costSize, func, type Library, method, SCANS, scanCost } from './overload.ts';

const STRINGS = listOf(STRING);
const TESTS = { ...SCANS, mismatch: () => NO_OVERLOAD };
const SCANS_TWICE = { cost: (text: string) => scanCost(2 * text.length) };
const SEARCHES = { cost: (text: string) => Math.floor(text.length * 0.1) };
const SPACE = /\p{White_Space}/u;

function outOfRange(index: Int): CelError {
  return new CelError(`index out of range: ${index}`);
}

function slice(points: string | string[], start: number, end?: number): string {
  return typeof points === 'string' ? points.slice(start, end) : points.slice(start, end).join('');
}

function substring(text: string, start: Int, end?: Int): Result {
  const points = codePoints(text);
  if (end !== undefined && start > end) return new CelError(`invalid substring range. start: ${start}, end: ${end}`);
  if (start < 0 || start > points.length) return outOfRange(start);
  if (end !== undefined && end > points.length) return outOfRange(end);
  return slice(points, Number(start), Number(end ?? points.length));
}

function charAt(text: string, index: Int): Result {
  const points = codePoints(text);
  return index < 0 || index > points.length ? outOfRange(index) : (points[Number(index)] ?? '');
}

/** The server charges a search by the text alone, but at worst it takes the product of the two lengths. */
function spendOnSearch(text: string, part: string): void {
  spendOnText((text.length * part.length) / 16);
}

function search(direction: 'indexOf' | 'lastIndexOf', text: string, part: string, from: Int): Result {
  if (part === '') return from;
  if (from < 0) return outOfRange(from);
  const points = codePoints(text);
  if (from >= points.length) return -1;
  spendOnSearch(text, part);
  const found = text[direction](part, slice(points, 0, Number(from)).length);
  return found < 0 ? -1 : codePoints(text.slice(0, found)).length;
}

function lastIndexOf(text: string, part: string): Result {
  spendOnSearch(text, part);
  const found = text.lastIndexOf(part);
  return found < 0 ? -1 : codePoints(text.slice(0, found)).length;
}

/** At most `limit` parts, the last holding the rest; a negative limit is none. */
function split(text: string, separator: string, limit: Int): string[] {
  spendOnSearch(text, separator);
  const parts = separator === '' ? [...text] : text.split(separator);
  spend(parts.length);
  if (limit < 0 || parts.length <= limit) return parts;
  const last = Number(limit) - 1;
  return last < 0 ? [] : [...parts.slice(0, last), parts.slice(last).join(separator)];
}

function replace(text: string, old: string, replacement: string, limit: Int): string {
  spendOnSearch(text, old);
  const all = old === '' ? ['', ...text, ''] : text.split(old);
  const count = limit < 0 ? all.length : Number(limit) + 1;
  const replaced = all.slice(0, count);
  spendOnText(replaced.length * replacement.length);
  return [replaced.join(replacement), ...all.slice(count)].join(old);
}

function join(list: List, separator: string): Result {
  spend(list.length);
  const bad = list.find((item) => typeof item !== 'string');
  return bad === undefined ? list.join(separator) : new CelError(`join: invalid input: ${show(bad)}`);
}

function joinCost(list: List, separator: string): number {
  const separators = separator.length * Math.max(list.length - 1, 0);
  return scanCost(2 * list.reduce((length: number, item) => length + costSize(item), separators));
}

const toLower = (text: string) => text.toLowerCase();
const toUpper = (text: string) => text.toUpperCase();

function inAscii(text: string, convert: (text: string) => string): string {
  return /[\x80-\uffff]/.test(text) ? text.replace(/[a-z]+/gi, convert) : convert(text);
}

/** JavaScript's own `trim` differs from Go's at U+0085 and U+FEFF. */
export function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (start < end && SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

export const strings: Library = [
  method('startsWith', [STRING, STRING], BOOL, (text, part) => text.startsWith(part), TESTS),
  method('endsWith', [STRING, STRING], BOOL, (text, part) => text.endsWith(part), TESTS),
  method('contains', [STRING, STRING], BOOL, (text, part) => text.includes(part), {
    ...TESTS,
    cost: (text, part) => scanCost(text.length) * scanCost(part.length),
  }),
  method('charAt', [STRING, INT], STRING, charAt),
  method('indexOf', [STRING, STRING], INT, (text, part) => search('indexOf', text, part, 0), SEARCHES),
  method('indexOf', [STRING, STRING, INT], INT, (text, part, from) => search('indexOf', text, part, from), SEARCHES),
  method('lastIndexOf', [STRING, STRING], INT, lastIndexOf, SEARCHES),
  method(
    'lastIndexOf',
    [STRING, STRING, INT],
    INT,
    (text, part, from) => search('lastIndexOf', text, part, from),
    SEARCHES,
  ),
  method('lowerAscii', [STRING], STRING, (text) => inAscii(text, toLower), SCANS),
  method('upperAscii', [STRING], STRING, (text) => inAscii(text, toUpper), SCANS),
  method('replace', [STRING, STRING, STRING], STRING, (text, old, next) => replace(text, old, next, -1), SCANS_TWICE),
  method('replace', [STRING, STRING, STRING, INT], STRING, replace, SCANS_TWICE),
  method('split', [STRING, STRING], STRINGS, (text, separator) => split(text, separator, -1), SCANS_TWICE),
  method('split', [STRING, STRING, INT], STRINGS, split, SCANS_TWICE),
  method('substring', [STRING, INT], STRING, (text, start) => substring(text, start), SCANS),
  method('substring', [STRING, INT, INT], STRING, substring, SCANS),
  method('trim', [STRING], STRING, trim, SCANS),
  method('join', [STRINGS], STRING, (list) => join(list, ''), { cost: (list) => joinCost(list, '') }),
  method('join', [STRINGS, STRING], STRING, join, { cost: joinCost }),
  func('strings.quote', [STRING], STRING, (text) => `"${escapeCommon(text)}"`, SCANS),
];
