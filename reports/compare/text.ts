import { paragraph, type Terminal } from '../text/paragraph.ts';
import { oneLine } from '../text/printable.ts';
import { table } from '../text/table.ts';
import { grouped, plural } from '../text/words.ts';
import type { Comparison, Differences } from './types.ts';

export function comparisonText(comparison: Comparison, { width, style }: Terminal): string {
  const { a, b, newlyDenied, newlyAllowed, undecided, caveats } = comparison;
  const all = [newlyDenied, newlyAllowed, undecided].flatMap(({ items }) => items);
  const isFleet = new Set(all.map(({ cluster }) => cluster)).size > 1;
  const section = (title: string, { requests, workloads, items }: Differences): string[] => {
    const counts = workloads > 0 ? `${plural(requests, 'request')}, ${plural(workloads, 'workload')}` : 'nothing';
    const rows = items.map((it) => [
      ...[isFleet ? `${it.cluster}/${it.namespace}` : it.namespace, it.workload, it.requests],
      ...[it.nextPod ? 'differs' : '', it.reasons],
    ]);
    const heading = ['NAMESPACE', 'WORKLOAD', 'REQUESTS', 'NEXT POD', 'REASONS'];
    const example = items.flatMap(({ examples }) => examples)[0];
    return [
      '',
      style.bold(oneLine(`${title}: ${counts}`)),
      ...(rows.length > 0
        ? table([heading, ...rows], { width, flexible: 4, paint: (row) => (row ? undefined : style.dim) })
        : []),
      ...(items.length < workloads
        ? [`  ${grouped(items.length)} of ${grouped(workloads)} shown. See more with --limit or --offset.`]
        : []),
      ...(example ? [style.dim(oneLine(`  One of the requests, for "explain": ${example.id}`))] : []),
    ];
  };
  const lines = [
    style.bold(oneLine(`From ${a} to ${b}`)),
    ...caveats.flatMap((caveat) => paragraph(caveat, width)).map(style.yellow),
    ...section(`Denied by ${b} only`, newlyDenied),
    ...section(`Denied by ${a} only`, newlyAllowed),
    ...(undecided.workloads > 0 ? section('Unknown under one of them', undecided) : []),
  ];
  return `${lines.join('\n')}\n`;
}
