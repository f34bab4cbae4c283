import { placeKey } from '../collections.ts';
import { type CsvCell, csvRow } from '../text/csv.ts';
import type { Finding, Report } from '../types.ts';
import { changesOf } from '../wording.ts';

const COLUMNS = [
  ...(['scenario', 'cluster', 'namespace', 'group', 'workload', 'plugin', 'action', 'status', 'brokenToday'] as const),
  ...(['change', 'requests', 'pods', 'author', 'injectedBy', 'firstSeen', 'lastSeen', 'example', 'message'] as const),
];

type Row = Partial<Record<(typeof COLUMNS)[number], CsvCell>>;

/** A row for each blind spot, so that an empty sheet never stands for missing evidence, then one for each finding. */
export function* lines({ coverage, namespaces, findings, advisories, grouping }: Report): Generator<string> {
  const columns = COLUMNS.filter((column) => column !== 'group' || grouping);
  const groups = new Map(grouping && namespaces.map(({ cluster, name, group }) => [placeKey(cluster, name), group]));
  const lineOf = (row: Row, finding?: Finding & { group?: never; change?: never }) =>
    csvRow(columns.map((column) => row[column] ?? finding?.[column]));
  yield csvRow(columns);
  for (const { text } of coverage.blindSpots) yield lineOf({ status: 'blind-spot', message: text });
  for (const finding of [...findings, ...advisories]) {
    const group = groups.get(placeKey(finding.cluster, finding.namespace));
    yield lineOf({ group, brokenToday: finding.brokenToday ?? false, change: changesOf(finding).join(', ') }, finding);
  }
}

export const render = (report: Report): string => `${[...lines(report)].join('\n')}\n`;
