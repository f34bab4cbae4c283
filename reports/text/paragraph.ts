import { wrapped } from './layout.ts';
import { oneLine } from './printable.ts';
import type { Style } from './style.ts';

export interface Terminal {
  readonly width: number;
  readonly style: Style;
}

/** A sentence, made printable and set to the width. Later lines start under the first one's text, not under its lead. */
export const paragraph = (text: string, width: number, lead = '  '): string[] =>
  wrapped(oneLine(text), width - lead.length).map((line, n) => (n === 0 ? lead : ' '.repeat(lead.length)) + line);

/** Blocks of lines, with an empty one between them. */
export const joined = (blocks: readonly (readonly string[])[]): string =>
  blocks
    .filter(({ length }) => length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
