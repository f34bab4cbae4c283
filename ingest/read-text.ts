import { isAscii } from 'node:buffer';
import { type Context, skip } from './context.ts';
import { endOfMatch } from './json-text.ts';
import { legacyEvent } from './legacy.ts';
import { MAX_EVENT_BYTES } from './limits.ts';
import { LINE_START } from './line.ts';
import { findGlued, readDocument } from './read-document.ts';
import { Reason } from './reasons.ts';
import { scanLine } from './scan.ts';
import { decoded, type Sheet } from './sheet.ts';
import { readEvent } from './unwrap.ts';

/** Strings of this size stay in the processor's cache and die young. */
export const WINDOW_BYTES = 64 * 1024;

/** Space between records, the zeros that logrotate leaves, and a byte-order mark where files were joined. */
const FILLER = /(?:[ \t\r,\0]+|\xef\xbb\xbf){0,100}/y;
/** JSON, after any prefix such as a time, a node's name or a syslog header. */
const BEFORE_JSON = /(?=\[\s*[{["\]]|\[\s*$|"\{)|[^{"\n\0]*(?=\{\s*(?:["}]|$))/y;
const PIECE_OF_JSON = /^["{}\]]|":["{[]/;
const TIME_PREFIX = /^\d{4}-\d\d-\d\dT\S+/;
const REST_OF_LINE = /[^\n\0]*/y;

/** Reads UTF-8 in windows of whole lines. A document that spans lines must lie within one window. */
export function readWindows(bytes: Buffer, context: Context, windowBytes: number, inFile = false): void {
  const base = context.depth === 0 ? context.progress.position : undefined;
  for (let from = 0; from < bytes.length; ) {
    const to = bytes.indexOf(10, from + windowBytes) + 1 || bytes.length;
    const offset = base === undefined ? undefined : base + from;
    const text = bytes.toString('latin1', from, to);
    // The API server's own lines are not decoded here, so it would not pay to look.
    const encoding = !text.startsWith(LINE_START) && isAscii(bytes.subarray(from, to)) ? 'ascii' : 'latin1';
    readText({ text, encoding, offset, fileOffset: inFile ? offset : undefined }, context);
    from = to;
  }
}

/** Reads lines and JSON documents, in any mix. */
export function readText(sheet: Sheet, context: Context): void {
  const { text } = sheet;
  for (let start = 0; start < text.length; ) {
    const lineEnd = (text.indexOf('\n', start) + 1 || text.length + 1) - 1;
    const end = text.charCodeAt(lineEnd - 1) === 13 ? lineEnd - 1 : lineEnd;
    if (end - start > MAX_EVENT_BYTES || !scanLine(sheet, start, end, context)) {
      start = readRecord(sheet, start, end, context, true);
      while (start < end) start = readRecord(sheet, start, end, context, false);
      if (start > lineEnd) continue;
    }
    start = lineEnd + 1;
  }
}

/** Reads the next record of a line, and returns where it ends, which for a document may be on a later line. */
function readRecord(sheet: Sheet, from: number, end: number, context: Context, isFirst: boolean): number {
  const { text } = sheet;
  const start = Math.min(end, endOfMatch(FILLER, text, from));
  if (start === end) return end;
  if (sheet.offset !== undefined) context.progress.position = sheet.offset + start;

  const json = endOfMatch(BEFORE_JSON, text, start);
  if (json < 0) {
    const rest = Math.max(start + 1, Math.min(end, endOfMatch(REST_OF_LINE, text, start)));
    const lineEnd = start + (findGlued(text.slice(start, rest)) ?? rest - start);
    const line = decoded(text.slice(start, lineEnd), sheet);
    const event = legacyEvent(line);
    if (event) readEvent(event, context);
    else skip(PIECE_OF_JSON.test(line) ? Reason.broken : Reason.unrelated, context);
    return lineEnd;
  }
  if (json > from && isFirst && end - json <= MAX_EVENT_BYTES && scanLine(sheet, json, end, context)) return end;
  const stamp = json > start ? TIME_PREFIX.exec(text.slice(start, json))?.[0] : undefined;
  return readDocument(sheet, json, end, stamp ? { ...context, stamp } : context, isFirst);
}
