import { InputError } from '../../kube/input-error.ts';
import { unique } from '../collections.ts';
import { DEFAULT_WIDTH, wrapped } from '../text/layout.ts';
import { oneLine } from '../text/printable.ts';
import { comment } from '../text/shell.ts';
import { listed } from '../text/words.ts';
import type { BlindSpot } from '../types.ts';

/** A paragraph of comments, for a shell script or YAML. Later lines start under the first one's text. */
export const note = (text: string, lead = ''): string[] =>
  wrapped(oneLine(text), DEFAULT_WIDTH - 2 - lead.length).map((line, n) =>
    comment((n === 0 ? lead : ' '.repeat(lead.length)) + line),
  );

export const warnings = (spots: readonly BlindSpot[]): string[] => spots.flatMap(({ text }) => note(text, '! '));

/** Blocks of lines, with an empty one between them. */
export const joined = (blocks: readonly (readonly string[])[]): string =>
  blocks
    .filter(({ length }) => length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');

/** What is printed goes to whichever cluster `kubectl` points at. */
export function checkOneCluster(items: readonly { cluster: string }[]): void {
  const clusters = unique(items.map(({ cluster }) => cluster));
  if (clusters.length > 1)
    throw new InputError(`this is for one cluster at a time; choose among ${listed(clusters, 5)} with --cluster`);
}
