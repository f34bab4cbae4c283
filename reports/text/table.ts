import { DEFAULT_WIDTH, fitted, truncated, widthOf, wrapped } from './layout.ts';
import { oneLine } from './printable.ts';
import type { Paint } from './style.ts';
import { grouped } from './words.ts';

/** A number is set to the right. Of a list, as many items are shown as fit. */
export type Cell = string | number | readonly string[];

export interface TableOptions {
  /** Default: 100 columns. */
  readonly width?: number;
  /** Default: two spaces. */
  readonly indent?: string;
  /** Continues a long cell on further lines, where by default it is cut. */
  readonly wraps?: boolean;
  /** The column that gives up room first. After it, the widest does. */
  readonly flexible?: number;
  readonly paint?: (row: number, column: number) => Paint | undefined;
}

const GAP = '  ';
const NARROWEST = 4;
const FLEXIBLE_SHARE = 0.26;

/** Lays out rows, a heading among them, in aligned columns. Cells may hold anything: they are made printable. */
export function table(rows: readonly (readonly Cell[])[], options: TableOptions = {}): string[] {
  const { indent = '  ', wraps, paint } = options;
  const items = rows.map((row) => row.map(itemsOf));
  const widths = widthsOf(items, options);
  const isNumeric = widths.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  return items.flatMap((row, n) => {
    const cells = row.map((cell, column) => {
      const width = widths[column] ?? 0;
      if (wraps) return wrapped(cell.join(', '), width);
      return [cell.length > 1 ? fitted(cell, width) : truncated(cell[0] ?? '', width)];
    });
    return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) => {
      const padded = cells.map(({ [line]: text = '' }, column) => {
        const padding = ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(text)));
        const painted = paint?.(n, column)?.(text) ?? text;
        return isNumeric[column] ? padding + painted : painted + padding;
      });
      return (indent + padded.join(GAP)).trimEnd();
    });
  });
}

const itemsOf = (cell: Cell): string[] =>
  typeof cell === 'number' ? [grouped(cell)] : typeof cell === 'string' ? [oneLine(cell)] : cell.map(oneLine);

function widthsOf(rows: readonly string[][][], options: TableOptions): number[] {
  const { width = DEFAULT_WIDTH, indent = '  ', flexible = -1 } = options;
  const widths: number[] = [];
  for (const row of rows) {
    for (const [n, cell] of row.entries()) {
      widths[n] = Math.min(width, Math.max(widths[n] ?? 1, widthOf(cell.slice(0, width).join(', '))));
    }
  }
  let excess = widths.reduce((sum, one) => sum + one + GAP.length, indent.length - GAP.length) - width;
  const floor = Math.round(width * FLEXIBLE_SHARE);
  for (; excess > 0; excess--) {
    const others = widths.map((one, n) => (n === flexible ? 0 : one));
    const widest = Math.max(...others);
    const isFlexing = (widths[flexible] ?? 0) > Math.min(floor, widest * 2);
    const column = isFlexing ? flexible : others.indexOf(widest);
    if ((widths[column] ?? 0) <= NARROWEST) break;
    widths[column] = (widths[column] ?? 0) - 1;
  }
  return widths;
}
