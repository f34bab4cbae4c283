import { compactJson } from './formats/json.ts';
import { csvRow } from './text/csv.ts';
import { oneLine } from './text/printable.ts';
import { shortTime, shortUser } from './text/words.ts';
import type { VerdictLine } from './verdicts.ts';

/** Verdicts come by the million, so each format writes them one at a time. */
export interface VerdictFormat {
  readonly heading?: string;
  line(verdict: VerdictLine): string;
}

const CSV_COLUMNS = [
  ...(['id', 'time', 'cluster', 'scenario', 'user', 'impersonator', 'operation', 'group', 'resource'] as const),
  ...(['subresource', 'namespace', 'name', 'workload', 'dryRun', 'actual', 'verdict', 'plugin', 'code'] as const),
  ...(['message', 'reason'] as const),
];

const WIDTHS = [19, 10, 7, 36];

const aligned = (cells: readonly string[]): string =>
  cells.map((cell, n) => oneLine(cell).padEnd(WIDTHS[n] ?? 0)).join('  ');

/** The request on one line, and under it whatever the chain said. Nothing is cut, so `grep` finds all. */
function tableLines(verdict: VerdictLine): string {
  const { time, scenario, id, operation, resource, subresource, namespace, name, user, dryRun, warnings } = verdict;
  const object = [resource, subresource].filter(Boolean).join('/');
  const target = [resource !== 'namespaces' && namespace, name].filter(Boolean).join('/');
  const request = `${operation} ${object} ${target} by ${shortUser(user)}${dryRun ? ' (dry run)' : ''}`;
  const said = [verdict.message ?? verdict.reason ?? [], warnings.map((text) => `warning: ${text}`)].flat();
  return [
    aligned([shortTime(time), scenario, verdict.verdict, id, request]),
    ...said.map((text) => `    ${oneLine(text)}`),
  ].join('\n');
}

/** The first is the default. */
export const VERDICT_FORMATS = {
  table: { heading: aligned(['TIME (UTC)', 'SCENARIO', 'VERDICT', 'ID', 'REQUEST']), line: tableLines },
  jsonl: { line: compactJson },
  csv: {
    heading: csvRow([...CSV_COLUMNS, 'warnings']),
    line: (verdict) => csvRow([...CSV_COLUMNS.map((column) => verdict[column]), verdict.warnings.join('; ')]),
  },
} satisfies Record<string, VerdictFormat>;
