import { authorName } from '../../processors/findings/conclude.ts';
import { fitted, widthOf } from '../text/layout.ts';
import type { Terminal } from '../text/paragraph.ts';
import { oneLine } from '../text/printable.ts';
import { type Cell, table } from '../text/table.ts';
import { duration, grouped, shortTime, shortUser } from '../text/words.ts';
import type * as answer from './types.ts';

const LEAST_ROOM = 24;
const UNNAMED = '(name not logged)';

export const nameOf = (actor: answer.Actor | undefined): string => shortUser(authorName(actor) ?? '');

/** Only the last column is cut to the width: half a name or half a time is of no use to an auditor. */
export function uncut(rows: readonly Cell[][], { width, style }: Terminal, indent = '  ', hasHeading = true): string[] {
  const wide = { width: 3 * width, indent };
  const heads = table(
    rows.map((row) => [...row.slice(0, -1), '.']),
    wide,
  );
  const room = Math.max(LEAST_ROOM, width + 1 - widthOf(heads[0] ?? ''));
  const cut = rows.map((row) => [
    ...row.slice(0, -1),
    fitted([row.at(-1) ?? ''].flat().map(String).map(oneLine), room),
  ]);
  return table(cut, { ...wide, paint: (row) => (row === 0 && hasHeading ? style.dim : undefined) });
}

/** The rows of each list, under their heading. */
export function tablesOf({ clusters }: answer.HistoryCoverage) {
  const days = new Set(clusters.flatMap(({ from, to }) => [from?.slice(0, 10), to?.slice(0, 10)]));
  const isOnlyDay = (time: string) => days.size === 1 && days.has(time.slice(0, 10));
  const exact = (time: string | undefined) => (!time ? 'still' : shortTime(time).slice(isOnlyDay(time) ? 11 : 0));
  const rough = (time: string | undefined) => exact(time).slice(0, 10);
  const place = ({ cluster, namespace }: answer.Place) =>
    [...(clusters.length > 1 ? [cluster] : []), namespace || 'cluster-wide'].join('/');
  const within = (it: answer.Place & { debug?: true }, name: string) =>
    `${place(it)} ${name}${it.debug ? ' (debug)' : ''}`;
  const list =
    <T>(heading: string[], rowsOf: (item: T) => Cell[][]) =>
    (items: readonly T[]): Cell[][] => [heading, ...items.flatMap(rowsOf)];

  return {
    place,
    admitted: (run: answer.PodRun, { namespace }: answer.Place): Cell[] => [
      `${namespace ? '' : `${run.namespace} `}${run.pod || UNNAMED}${run.debug ? ' (debug)' : ''}`,
      shortUser(run.author ?? ''),
      run.to ? `until ${rough(run.to)}` : 'still running',
      run.fails === 'unknown' ? 'not logged in full' : run.controls,
    ],
    violations: list<answer.ViolatingWorkload>(['FAILS', 'WORKLOAD', 'PODS', 'FROM', 'TO', 'CONTROLS'], (it) => [
      [it.fails, within(it, it.workload), it.pods, rough(it.from), rough(it.to), it.controls],
    ]),
    running: list<answer.PodRun>(['FAILS', 'POD', 'SINCE', 'CONTROLS'], (it) => [
      [it.fails, within(it, it.pod || UNNAMED), rough(it.from), it.controls],
    ]),
    levels: list<answer.NamespaceLevels>(['NAMESPACE', 'ENFORCE', 'FROM', 'TO', 'SET BY'], (it) =>
      it.periods.map(({ enforce, version = 'latest', from, to, source, by }, n) => [
        n ? '' : place(it),
        version === 'latest' ? enforce : `${enforce}:${version}`,
        from ? exact(from) : 'before the log',
        exact(to),
        source === 'default' ? '(no label)' : nameOf(by),
      ]),
    ),
    exemptions: list<answer.ExemptionUse>(['EXEMPT BY', 'WORKLOAD', 'PODS', 'FAILS', 'LAST USED', 'SENT BY'], (it) => [
      [it.exemption, within(it, it.workload), it.pods, it.fails, rough(it.to), nameOf(it.by)],
    ]),
    trend: list<answer.TrendDay>(['DAY', 'PODS', 'BASELINE', 'RESTRICTED', 'UNKNOWN', 'CONTROLS'], (it) => {
      const controls = Object.entries(it.controls).map(([control, pods]) => `${control} ${grouped(pods)}`);
      return [[it.day, it.total, it.failBaseline, it.failRestricted, it.unknown, controls]];
    }),
    fixes: list<answer.Fix>(['LEVEL', 'WORKLOAD', 'FIXED', 'TOOK', 'BY'], (it) => [
      [it.level, within(it, it.workload), rough(it.to), duration(it.seconds), shortUser(it.fixedBy ?? '')],
    ]),
  };
}
