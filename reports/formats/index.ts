import type { Filter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import type { Report } from '../types.ts';

export interface RenderOptions {
  /** The terminal's. Default: 100 columns, no colour. */
  readonly width?: number;
  readonly hasColour?: boolean;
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
  readonly mediaType: string;
  load(): Promise<Renderer>;
}

export interface Renderer {
  render(report: Report, options: RenderOptions): string;
  /** The same text a line at a time, from a format whose output grows large. */
  lines?(report: Report): Iterable<string>;
}

/** The first is the default. */
export const FORMATS: readonly Format[] = [
  { name: 'table', mediaType: 'text/plain', load: () => import('./table.ts') },
  { name: 'json', mediaType: 'application/json', load: () => import('./json.ts') },
  { name: 'csv', mediaType: 'text/csv', load: () => import('./csv.ts') },
  { name: 'markdown', mediaType: 'text/markdown', load: () => import('./markdown.ts') },
  { name: 'html', mediaType: 'text/html', load: () => import('./html.ts') },
  { name: 'sarif', mediaType: 'application/sarif+json', load: () => import('./sarif.ts') },
  { name: 'junit', mediaType: 'application/xml', load: () => import('./junit.ts') },
  { name: 'policyreport', mediaType: 'application/json', load: () => import('./policy-report.ts') },
  { name: 'openreports', mediaType: 'application/json', load: () => import('./open-reports.ts') },
];
