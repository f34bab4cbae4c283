import { DEFAULT_WIDTH, wrapped } from '../text/layout.ts';
import { oneLine } from '../text/printable.ts';
import type { BlindSpot } from '../types.ts';

/** A paragraph of comments, for a shell script or YAML. Later lines start under the first one's text. */
export const note = (text: string, lead = ''): string[] =>
  wrapped(oneLine(text), DEFAULT_WIDTH - 2 - lead.length).map(
    (line, n) => `# ${n === 0 ? lead : ' '.repeat(lead.length)}${line}`,
  );

export const warnings = (spots: readonly BlindSpot[]): string[] => spots.flatMap(({ text }) => note(text, '! '));

/** Blocks of lines, with an empty one between them. */
export const joined = (blocks: readonly (readonly string[])[]): string =>
  blocks
    .filter(({ length }) => length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
