import { endOfMatch, endOfValue, findList, itemsOf } from '../json-text.ts';
import { MAX_WRAPPING, MIB } from '../limits.ts';
import { readWindows } from '../read-text.ts';
import { LIST_KEYS } from '../wrappers/index.ts';
import type { Cut, Framing } from './framing.ts';

const OPENS_OVER_LINES = /^(?:[{[]|(?:\[ *[{["]|\{ *"(?!kind":"Event")).*[{[,]|\[ *\{) *\r?\n/m;
const BEFORE_DOCUMENT = /[^{[]*/y;

/** JSON that lines do not divide: indented, or one huge array, or objects in a row with no newline between. */
export const documents: Framing = {
  name: 'documents',
  matches(head, bytes) {
    if (OPENS_OVER_LINES.test(head.slice(0, 4096)) || /^\s*\[\s*\{/.test(head)) return true;
    return /^\s*\{/.test(head) && bytes.length >= 2 * MIB && !bytes.subarray(0, 2 * MIB).includes(10);
  },
  cut(bytes) {
    const text = bytes.toString('latin1');
    for (let end = 0; ; ) {
      const start = endOfMatch(BEFORE_DOCUMENT, text, end);
      const next = endOfValue(text, start);
      if (next > 0) end = next;
      else if (end > 0) return { end };
      else return cutInside(text, start, 0) ?? afterBroken(text, start);
    }
  },
  read: (bytes, context, inFile) => readWindows(bytes, context, bytes.length, inFile),
};

/** Cuts a document that does not end within the text after the last whole item of its outermost list that has one. */
function cutInside(text: string, start: number, depth: number): Cut | undefined {
  const list = depth < MAX_WRAPPING ? findList(text, start, LIST_KEYS) : undefined;
  if (!list) return undefined;
  let end = 0;
  for (const [itemStart, itemEnd] of itemsOf(text, list.start)) {
    if (itemEnd > 0) end = itemEnd;
    else if (end === 0 && text[itemStart] === '{') {
      const cut = cutInside(text, itemStart, depth + 1);
      return cut && { ...cut, close: cut.close + list.close, reopen: list.open + cut.reopen };
    } else if (end > 0 && itemStart < text.length)
      return { end, resume: text.slice(end, itemStart).indexOf(',') + 1 + end, close: list.close, reopen: list.open };
  }
  // The text ends between items. Whether a comma follows is yet to be seen, so the last item goes with the rest.
  return end > 0 ? cutInside(text.slice(0, end - 1), start, depth) : undefined;
}

/** A document that never ends is broken, and the next one starts at the margin. */
function afterBroken(text: string, start: number): Cut | undefined {
  const end = text.lastIndexOf('\n{') + 1;
  return end > start && text[start] === '{' && !findList(text, start, LIST_KEYS) ? { end } : undefined;
}
