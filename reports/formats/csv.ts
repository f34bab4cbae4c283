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
export function render({ coverage, namespaces, findings, advisories, grouping }: Report): string {
  const columns = COLUMNS.filter((column) => column !== 'group' || grouping);
  const groups = new Map(grouping && namespaces.map(({ cluster, name, group }) => [placeKey(cluster, name), group]));
  const rowOf = (finding: Finding): Row => ({
    ...finding,
    group: groups.get(placeKey(finding.cluster, finding.namespace)),
    brokenToday: finding.brokenToday ?? false,
    change: changesOf(finding).join(', '),
  });
  const rows: Row[] = [
    ...coverage.blindSpots.map(({ text }) => ({ status: 'blind-spot', message: text })),
    ...[...findings, ...advisories].map(rowOf),
  ];
  return `${[columns, ...rows.map((row) => columns.map((column) => row[column]))].map(csvRow).join('\n')}\n`;
}
