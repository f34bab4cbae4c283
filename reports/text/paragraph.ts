import { wrapped } from './layout.ts';
import { oneLine } from './printable.ts';
import type { Style } from './style.ts';

export interface Terminal {
  readonly width: number;
  readonly style: Style;
}

/** A sentence, made printable and set to the width. */
export const paragraph = (text: string, width: number, indent = '  '): string[] =>
  wrapped(oneLine(text), width - indent.length).map((line) => indent + line);
