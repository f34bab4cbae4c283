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
const NEXT_DOCUMENT = /\n(?![\s}\]])|\0/g;

/**
 * Reads the JSON that starts at `start` and returns where it ends. `fillsLine` says that it is likely to end with its
 * line, at `lineEnd`, which saves looking for its end.
 */
export function readDocument(
  sheet: Sheet,
  start: number,
  lineEnd: number,
  context: Context,
  fillsLine: boolean,
): number {
  const { text } = sheet;
  // The items of these lists may be in the API server's form, and then need no parsing.
  const isPlainList = text[start] === '[' || text.startsWith(EVENT_LIST, start);
  if (!isPlainList) {
    if (fillsLine && text[lineEnd - 1] === '}' && readWhole(text.slice(start, lineEnd), sheet, context)) return lineEnd;
    // Brackets that close on a later line count only for a document that is laid out over lines.
    const end = endOfValue(text.startsWith('{"kind":"Event"', start) ? text.slice(0, lineEnd) : text, start);
    if (end > 0 && readItem(text.slice(start, end), sheet, context)) return end;
  }
  const list = findList(text, start, LIST_KEYS);
  if (!list) return readBroken(sheet, start, context);
  const end = readList(sheet, list, isPlainList ? { open: '', close: '' } : list, context);
  return end < 0 ? -end : afterClosing(text, end, list.close.length);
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

/**
 * Reads a list item by item, so that one bad item does not take the others with it. Returns where its last item ends,
 * or, if the list is not whole, minus the position at which to go on.
 */
function readList(sheet: Sheet, list: List, around: Omit<List, 'start'>, context: Context, depth = 0): number {
  const { text } = sheet;
  let last = list.start + 1;
  for (const [start, end] of itemsOf(text, list.start)) {
    if (sheet.offset !== undefined) context.progress.position = sheet.offset + start;
    last = end;
    if (end > 0 && readItem(around.open + text.slice(start, end) + around.close, sheet, context)) continue;
    const item = end > 0 ? { text: text.slice(0, end), encoding: sheet.encoding, offset: sheet.offset } : sheet;
    const inner = text[start] === '{' && depth < MAX_WRAPPING ? findList(item.text, start, LIST_KEYS) : undefined;
    const wider = inner && { open: around.open + inner.open, close: inner.close + around.close };
    const next = inner && wider ? readList(item, inner, wider, context, depth + 1) : -readBroken(item, start, context);
    if (end < 0) return -Math.abs(next);
  }
  return last;
}

/** Passes the brackets that close a list and what is around it, and any members that follow the list. */
function afterClosing(text: string, start: number, brackets: number): number {
  let position = text.indexOf(']', start) + 1;
  for (let left = brackets - 1; left > 0; left--) {
    const rest = endOfValue(`{${text.slice(position, position + 65_536)}`, 0);
    position += Math.max(0, rest - 1);
  }
  return position;
}

/** Saves what it can of a broken record, and returns where the next one may start. */
function readBroken(sheet: Sheet, start: number, context: Context): number {
  const { text } = sheet;
  NEXT_DOCUMENT.lastIndex = start;
  const limit = NEXT_DOCUMENT.exec(text)?.index ?? text.length;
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
