import { grouped } from './words.ts';

export const DEFAULT_WIDTH = 100;

const NARROW = /^[ -\u02ff…]*$/;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/gu;

/** The columns that printable text takes. Near enough, where an exact library would add 60 ms to every run. */
export const widthOf = (text: string): number =>
  NARROW.test(text) ? text.length : [...text.replace(/\p{M}/gu, '').replace(WIDE, '..')].length;

/** The longest start of the text that fits. */
function headOf(text: string, width: number): string {
  if (NARROW.test(text)) return text.slice(0, width);
  let head = '';
  for (const char of text) {
    if (head && widthOf(head + char) > width) break;
    head += char;
  }
  return head;
}

export const truncated = (text: string, width: number): string =>
  widthOf(text) <= width ? text : `${headOf(text, width - 1)}…`;

/** As many items as fit, then how many do not: `a, b +3`. */
export function fitted(items: readonly string[], width: number): string {
  const rest = (shown: number) => (shown < items.length ? ` +${grouped(items.length - shown)}` : '');
  let [text, shown] = [truncated(items[0] ?? '', width - rest(1).length), 1];
  while (shown < items.length && widthOf(`${text}, ${items[shown]}${rest(shown + 1)}`) <= width) {
    text += `, ${items[shown++]}`;
  }
  return text + rest(shown);
}

/** Lines of at most this width, broken at spaces where there are any. */
export function wrapped(text: string, width: number): string[] {
  if (widthOf(text) <= width) return [text];
  const lines: string[] = [];
  let line = '';
  for (let word of text.split(' ')) {
    if (line && widthOf(line) + 1 + widthOf(word) <= width) {
      line += ` ${word}`;
      continue;
    }
    if (line) lines.push(line);
    for (let head = headOf(word, width); head !== word; head = headOf(word, width)) {
      lines.push(head);
      word = word.slice(head.length);
    }
    line = word;
  }
  return [...lines, line];
}
