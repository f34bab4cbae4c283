import { type Context, skip } from './context.ts';
import { readCutEvent } from './cut-event.ts';
import { endOfValue, findList, itemsOf, type List } from './json-text.ts';
import { MAX_EVENT_BYTES, MAX_WRAPPING } from './limits.ts';
import { LINE_START } from './line.ts';
import { Reason } from './reasons.ts';
import { scanLine } from './scan.ts';
import { decoded, type Sheet } from './sheet.ts';
import { unwrap } from './unwrap.ts';
import { LIST_KEYS, parseRecord } from './wrappers/index.ts';

const EVENT_LIST = '{"kind":"EventList",';
const EVENT_LIST_ITEM = '{"level":"';
/** Looking for the end of a broken document can take long. After this many, no document may go beyond its line. */
const PATIENCE = 100;

/**
 * Reads the JSON that starts at `start` and returns where it ends. `fillsLine` says that it is likely to end with its
 * line, at `lineEnd`, which saves looking for its end.
 */
export function readDocument(
  whole: Sheet,
  start: number,
  lineEnd: number,
  context: Context,
  fillsLine: boolean,
): number {
  const isOneLine = context.progress.broken > PATIENCE || whole.text.startsWith(LINE_START, start);
  const sheet = isOneLine ? { ...whole, text: whole.text.slice(0, lineEnd) } : whole;
  const { text } = sheet;
  // The items of these lists may be in the API server's form, and then need no parsing.
  const isPlainList = text[start] === '[' || text.startsWith(EVENT_LIST, start);
  if (!isPlainList) {
    if (fillsLine && text[lineEnd - 1] === '}' && readWhole(text.slice(start, lineEnd), sheet, context)) return lineEnd;
    const end = endOfValue(text, start);
    if (end > 0 && readItem(text.slice(start, end), sheet, context)) return end;
  }
  const list = findList(text, start, LIST_KEYS);
  if (!list) return readBroken(sheet, start, context);
  const { end, isWhole } = readList(sheet, isPlainList ? { ...list, open: '', close: '' } : list, context, 0);
  return isWhole && list.start > start ? Math.max(end, endOfValue(text, start)) : end;
}

function readWhole(json: string, sheet: Sheet, context: Context): boolean {
  const value = json.length > MAX_EVENT_BYTES ? undefined : parseRecord(decoded(json, sheet));
  if (value !== undefined) unwrap(value, context);
  return value !== undefined;
}

function readItem(json: string, sheet: Sheet, context: Context): boolean {
  const text = json.startsWith(EVENT_LIST_ITEM) ? LINE_START + json.slice(1) : json;
  const isLine = text.startsWith(LINE_START) && text.length <= MAX_EVENT_BYTES && !text.includes('\n');
  return (
    (isLine && scanLine({ text, encoding: sheet.encoding }, 0, text.length, context)) || readWhole(json, sheet, context)
  );
}

/** Reads a list item by item, so that one bad item does not take the others with it. */
function readList(sheet: Sheet, list: List, context: Context, depth: number): { end: number; isWhole: boolean } {
  const { text } = sheet;
  let last = list.start;
  for (const [start, end] of itemsOf(text, list.start)) {
    if (sheet.offset !== undefined) context.progress.position = sheet.offset + start;
    last = end;
    if (end > 0 && readItem(list.open + text.slice(start, end) + list.close, sheet, context)) continue;
    const item = end > 0 ? { ...sheet, text: text.slice(0, end) } : sheet;
    const inner = text[start] === '{' && depth < MAX_WRAPPING ? findList(item.text, start, LIST_KEYS) : undefined;
    const nested = inner && { ...inner, open: list.open + inner.open, close: inner.close + list.close };
    const next = nested ? readList(item, nested, context, depth + 1).end : readBroken(item, start, context);
    // An item with a stray bracket seems to reach further than it does.
    if (end < 0 || (!nested && next < end)) return { end: next, isWhole: false };
  }
  return { end: text.indexOf(']', last) + 1, isWhole: true };
}

/** Saves what it can of a broken record, and returns where the next one may start. */
function readBroken(sheet: Sheet, start: number, context: Context): number {
  const { text } = sheet;
  context.progress.broken++;
  // The lines that belong to it are indented further than it is, or close a bracket.
  const indent = /\n([ \t]*)$/.exec(text.slice(Math.max(0, start - 80), start))?.[1]?.length ?? 0;
  const next = new RegExp(String.raw`\n[ \t]{0,${indent}}(?![\s}\]])|\0`).exec(text.slice(start));
  const limit = next ? start + next.index : text.length;
  const end = limit - start > MAX_EVENT_BYTES ? limit : start + (findGlued(text.slice(start, limit)) ?? limit - start);
  const isEvent = readCutEvent(decoded(text.slice(start, Math.min(end, start + MAX_EVENT_BYTES)), sheet), context);
  skip(end - start > MAX_EVENT_BYTES ? Reason.tooLarge : isEvent ? Reason.cutShort : Reason.broken, context);
  return Math.max(end, start + 1);
}

/**
 * A writer that restarts goes on in the middle of the line that it had begun. The record glued on starts as the cut
 * one does, or is an event, and it ends the line, which tells it from an event inside the cut one's body.
 */
export function findGlued(text: string): number | undefined {
  const end = text.trimEnd().length;
  for (const opening of [LINE_START, /^\{"[^"]{1,40}":/.exec(text)?.[0]]) {
    let hit = 0;
    for (let tries = 0; opening && tries < 20; tries++) {
      hit = text.indexOf(opening, hit + 1);
      if (hit < 0) break;
      const isRecord = /"(?:auditID|userInfo|protoPayload|AuditId)\\?":/.test(text.slice(hit, end));
      if (isRecord && endOfValue(text, hit) === end) return hit;
    }
  }
  return undefined;
}
