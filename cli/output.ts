import { once } from 'node:events';
import { DEFAULT_WIDTH } from '../reports/text/layout.ts';
import type { Terminal } from '../reports/text/paragraph.ts';
import { printable } from '../reports/text/printable.ts';
import { styleOf } from '../reports/text/style.ts';

const [NARROWEST, WIDEST] = [60, 160];

/** How wide standard output is, and whether it may be coloured. */
export function terminal(): Terminal {
  const { isTTY, columns } = process.stdout;
  const width = isTTY && columns ? Math.min(Math.max(columns, NARROWEST), WIDEST) : DEFAULT_WIDTH;
  return { width, style: styleOf(isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb') };
}

export function warn(text: string): void {
  process.stderr.write(`kube-whatif: warning: ${printable(text)}\n`);
}

/** Writes a line for each item, no faster than the reader takes them. */
export async function printLines<T>(items: Iterable<T>, format: (item: T) => string): Promise<void> {
  let text = '';
  for (const item of items) {
    text += `${format(item)}\n`;
    if (text.length < 2 ** 16) continue;
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
    text = '';
  }
  process.stdout.write(text);
}
