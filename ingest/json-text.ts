// Finds the parts of JSON text without parsing them, also in text that is cut short.
import { MAX_DEPTH } from './limits.ts';

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
/** Everything up to the next bracket that is outside a string. The count bounds the regex engine's stack. */
const TO_BRACKET = new RegExp(String.raw`[^"{}[\]]*(?:${STRING}[^"{}[\]]*){0,1000}`, 'y');
/** A whole object or list of no more than the usual depth, which the regex engine passes over in one go. */
const SHALLOW = new RegExp(nested(16), 'y');
const SCALAR = new RegExp(String.raw`${STRING}|[\w.+-]+(?=[\s,\]}])`, 'y');
const KEY = new RegExp(String.raw`\s*,?\s*(${STRING})\s*:\s*`, 'y');
const SEPARATOR = /\s*,?\s*/y;

function nested(depth: number): string {
  const item = depth > 1 ? `(?:${STRING}|${nested(depth - 1)})` : STRING;
  return String.raw`[{[][^"{}[\]]*(?:${item}[^"{}[\]]*)*[}\]]`;
}

/** Finds `before + rare` as `indexOf` would. A search leaps from one first letter to the next, so it starts at a rare one. */
export function searchFor(before: string, rare: string): (text: string, from?: number) => number {
  return (text, from = 0) => {
    for (let hit = text.indexOf(rare, from + before.length); hit >= 0; hit = text.indexOf(rare, hit + 1)) {
      if (text.endsWith(before, hit)) return hit - before.length;
    }
    return -1;
  };
}

/** Where a sticky pattern's match at `start` ends, or -1. */
export function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  try {
    return pattern.test(text) ? pattern.lastIndex : -1;
  } catch {
    // A string with millions of escapes overflows the regex engine's stack.
    return -1;
  }
}

/** A sticky pattern's match at `start`. */
export function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  try {
    return pattern.exec(text);
  } catch {
    return null;
  }
}

/** Where the value at `start` ends, going by quotes and brackets alone. -1 if it does not, or is too deep. */
export function endOfValue(text: string, start: number): number {
  if (text[start] !== '{' && text[start] !== '[') return endOfMatch(SCALAR, text, start);
  const end = endOfMatch(SHALLOW, text, start);
  if (end >= 0) return end;
  let depth = 0;
  for (let position = start; depth <= MAX_DEPTH; ) {
    const char = text[position];
    if (char === '{' || char === '[') depth++;
    else if (char === '}' || char === ']') depth--;
    else if (char !== '"') return -1;
    if (depth === 0) return position + 1;
    const next = endOfMatch(TO_BRACKET, text, char === '"' ? position : position + 1);
    if (next <= position) return -1;
    position = next;
  }
  return -1;
}

/** The members of the object at `start`, as each key and where its value starts, for as long as they are whole. */
export function* membersOf(text: string, start: number): Generator<[key: string, valueStart: number]> {
  for (let position = start + 1; position > 0; ) {
    const key = matchAt(KEY, text, position)?.[1];
    if (key === undefined) return;
    const valueStart = KEY.lastIndex;
    yield [key.slice(1, -1), valueStart];
    position = endOfValue(text, valueStart);
  }
}

/** The items of the array at `start`. If the array is not whole, the last one ends at -1. */
export function* itemsOf(text: string, start: number): Generator<[start: number, end: number]> {
  for (let position = start + 1; position > 0; ) {
    const itemStart = endOfMatch(SEPARATOR, text, position);
    if (text[itemStart] === ']') return;
    position = endOfValue(text, itemStart);
    yield [itemStart, position];
  }
}

/** A list inside a document, and the text that makes a document of the same kind out of some of its items. */
export interface List {
  readonly start: number;
  readonly open: string;
  readonly close: string;
}

/** The first array that is reached from the value at `start` through `keys` alone. */
export function findList(text: string, start: number, keys: ReadonlySet<string>, depth = 0): List | undefined {
  if (text[start] === '[') return { start, open: '[', close: ']' };
  if (text[start] !== '{' || depth > 2) return undefined;
  for (const [key, valueStart] of membersOf(text, start)) {
    const list = keys.has(key) ? findList(text, valueStart, keys, depth + 1) : undefined;
    if (list) return { start: list.start, open: text.slice(start, valueStart) + list.open, close: `${list.close}}` };
  }
  return undefined;
}
