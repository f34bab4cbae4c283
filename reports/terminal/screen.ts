import type { RenderOptions } from '../formats/index.ts';
import { DEFAULT_WIDTH } from '../text/layout.ts';
import { paragraph } from '../text/paragraph.ts';
import { type Paint, type Style, styleOf } from '../text/style.ts';
import { type Cell, type TableOptions, table } from '../text/table.ts';
import { grouped } from '../text/words.ts';
import type { Report } from '../types.ts';
import { placeName } from '../wording.ts';

/** Lines that belong together. */
export type Section = string[];

/** A report with the means to lay it out. Its methods make all text printable. */
export class Screen {
  readonly report: Report;
  readonly style: Style;
  readonly width: number;
  readonly showsAll: boolean;
  readonly database: string | undefined;

  constructor(
    report: Report,
    { width = DEFAULT_WIDTH, style = styleOf(false), showsAll = false, database }: RenderOptions,
  ) {
    this.report = report;
    this.style = style;
    this.width = width;
    this.showsAll = showsAll;
    this.database = database;
  }

  paragraph(text: string, lead = '', paint: Paint = (line) => line): string[] {
    return paragraph(text, this.width, lead).map(paint);
  }

  heading(text: string): string[] {
    return this.paragraph(text, '', this.style.bold);
  }

  table(rows: readonly (readonly Cell[])[], options: TableOptions = {}): string[] {
    return table(rows, { width: this.width, wraps: this.showsAll, ...options });
  }

  /** The first few items, or with `--all`, every one. */
  some<T>(items: readonly T[], most: number): readonly T[] {
    // "1 more" would take the line that it saves.
    return this.showsAll || items.length <= most + 1 ? items : items.slice(0, most);
  }

  /** A line that counts what `some` left out. */
  more(items: readonly unknown[], shown: readonly unknown[]): string[] {
    const count = items.length - shown.length;
    return count > 0 ? [this.style.dim(`  and ${grouped(count)} more`)] : [];
  }

  place(cluster: string, namespace: string): string {
    return placeName(this.report, cluster, namespace);
  }
}
