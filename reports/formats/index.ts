import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import type { Terminal } from '../text/paragraph.ts';
import type { Report } from '../types.ts';

/** The terminal is 100 columns without colour, unless it is given. */
export interface RenderOptions extends Partial<Terminal> {
  /** Lists every finding, where a format would fold some to fit a screen. */
  readonly showsAll?: boolean;
  /** The database that the report is from, for the commands that it suggests. */
  readonly database?: string;
  /** What the report was built from, for a format that brings other answers along. */
  readonly store?: Store;
  readonly filter?: Filter;
}

export interface Format {
  readonly name: string;
  load(): Promise<Renderer>;
}

export interface Renderer {
  render(report: Report, options: RenderOptions): string;
  /** The same text a line at a time, from a format whose output grows large. */
  lines?(report: Report): Iterable<string>;
}

/** The first is the default. */
export const FORMATS: readonly Format[] = [
  { name: 'table', load: () => import('./table.ts') },
  { name: 'json', load: () => import('./json.ts') },
  { name: 'csv', load: () => import('./csv.ts') },
  { name: 'markdown', load: () => import('./markdown.ts') },
  { name: 'html', load: () => import('./html.ts') },
  { name: 'sarif', load: () => import('./sarif.ts') },
  { name: 'junit', load: () => import('./junit.ts') },
  { name: 'policyreport', load: () => import('./policy-report.ts') },
  { name: 'openreports', load: () => import('./open-reports.ts') },
];
