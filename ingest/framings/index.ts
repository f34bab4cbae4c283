import { archive } from './archive.ts';
import { container } from './container.ts';
import { csv } from './csv.ts';
import { documents } from './documents.ts';
import type { Framing } from './framing.ts';
import { lines } from './lines.ts';
import { otlp } from './otlp.ts';

/** Longer than a container runtime's longest piece, escaped. */
const HEAD_BYTES = 64 * 1024;

/** The first that matches wins. */
export const FRAMINGS: readonly Framing[] = [archive, otlp, container, csv, documents, lines];

/** Tells a framing from the first bytes. It looks at no more than 2 MiB. */
export function framingOf(bytes: Buffer): Framing {
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const head = bytes.toString('latin1', hasMark ? 3 : 0, HEAD_BYTES);
  return FRAMINGS.find((framing) => framing.matches(head, bytes)) ?? lines;
}
