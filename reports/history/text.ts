import { authorName } from '../../processors/findings/conclude.ts';
import { paragraph, type Terminal } from '../text/paragraph.ts';
import { type Cell, table } from '../text/table.ts';
import { duration, grouped, listed, plural, shortTime, shortUser } from '../text/words.ts';
import type { Actor, Conduct, History, HistoryCoverage, Place, PodCounts, Weakening } from './types.ts';

const nameOf = (actor: Actor | undefined): string => shortUser(authorName(actor) ?? 'someone the log does not show');
const endOf = (to: string | undefined): string => (to ? shortTime(to) : 'still');
const workloadOf = ({ workload, debug }: Conduct): string => (debug ? `debug in ${workload}` : workload);

const countsOf = ({ total, failBaseline, failRestricted, unknown }: PodCounts): string =>
  `of ${plural(total, 'pod')}, ${grouped(failBaseline)} fail Baseline and ${grouped(failRestricted)} Restricted${unknown ? `; ${grouped(unknown)} unknown` : ''}`;

export function historyText(history: History, { width, style }: Terminal): string {
  const { coverage, totals, pods, timeToFix = [] } = history;
  const placeOf = ({ cluster, namespace }: Place) =>
    [...(coverage.clusters.length > 1 ? [cluster] : []), namespace || 'cluster-wide'].join('/');
  const section = <T>(
    list: keyof History['totals'],
    items: readonly T[] | undefined,
    title: string,
    draw: (items: readonly T[]) => string[],
  ): string[] => {
    if (!items) return [];
    const total = totals[list] ?? 0;
    const more = `  ${grouped(items.length)} of ${grouped(total)} shown. See more with --limit or --offset, or narrow with -n.`;
    const body = items.length > 0 ? draw(items) : total > 0 ? [] : ['  None.'];
    return ['', style.bold(title), ...body, ...(items.length < total ? [style.dim(more)] : [])];
  };
  const columns = <T>(heading: string[], rowsOf: (item: T) => Cell[][], flexible?: number) => {
    return (items: readonly T[]) =>
      table([heading, ...items.flatMap(rowsOf)], { width, flexible, paint: (row) => (row ? undefined : style.dim) });
  };
  const weakenings = (items: readonly Weakening[]) =>
    items.flatMap((it, n) => [...(n ? [''] : []), ...weakeningLines(it, placeOf(it), { width, style })]);
  const possible = totals.possibleWeakenings ? history.possibleWeakenings : undefined;

  const lines = [
    ...coverageLines(coverage, { width, style }),
    ...section('weakenings', history.weakenings, 'Weakenings', weakenings),
    ...section('possibleWeakenings', possible, 'Changes that may be weakenings', weakenings),
    ...section(
      'violations',
      history.violations,
      `In violation: ${pods && countsOf(pods)}`,
      columns(
        ['FAILS', 'NAMESPACE', 'WORKLOAD', 'PODS', 'FROM', 'TO', 'CONTROLS'],
        (it) => [[it.fails, placeOf(it), workloadOf(it), it.pods, shortTime(it.from), endOf(it.to), it.controls]],
        6,
      ),
    ),
    ...section(
      'running',
      history.running,
      `Running${history.violations || !pods ? '' : `: ${countsOf(pods)}`}`,
      columns(
        ['FAILS', 'NAMESPACE', 'POD', 'SINCE', 'CONTROLS'],
        (it) => [[it.fails, placeOf(it), it.debug ? `debug in ${it.pod}` : it.pod, shortTime(it.from), it.controls]],
        4,
      ),
    ),
    ...section(
      'levels',
      history.levels,
      'Levels',
      columns(
        ['NAMESPACE', 'ENFORCE', 'FROM', 'TO', 'SHOWN BY', 'SET BY'],
        (it) =>
          it.periods.map(({ enforce, version = 'latest', from, to, source = '', by }, n) => [
            ...[n ? '' : placeOf(it), version === 'latest' ? enforce : `${enforce}:${version}`],
            ...[from ? shortTime(from) : 'before the log', endOf(to), source, by ? nameOf(by) : ''],
          ]),
        5,
      ),
    ),
    ...section(
      'exemptions',
      history.exemptions,
      'Exemptions used',
      columns(
        ['EXEMPT BY', 'NAMESPACE', 'WORKLOAD', 'PODS', 'FAILS', 'SENT BY', 'LAST USED'],
        (it) => [[it.exemption, placeOf(it), workloadOf(it), it.pods, it.fails, nameOf(it.by), endOf(it.to)]],
        5,
      ),
    ),
    ...section(
      'trend',
      history.trend,
      'Pods by day, and how many fail',
      columns(
        ['DAY', 'PODS', 'BASELINE', 'RESTRICTED', 'UNKNOWN', 'CONTROLS'],
        (it) => {
          const controls = Object.entries(it.controls).map(([control, count]) => `${control} ${grouped(count)}`);
          return [[it.day, it.total, it.failBaseline, it.failRestricted, it.unknown, controls]];
        },
        5,
      ),
    ),
    ...section(
      'fixes',
      history.fixes,
      'Fixes',
      columns(
        ['LEVEL', 'NAMESPACE', 'WORKLOAD', 'FIXED', 'TOOK', 'BY'],
        (it) => [
          [it.level, placeOf(it), it.workload, shortTime(it.to), duration(it.seconds), shortUser(it.fixedBy ?? '')],
        ],
        5,
      ),
    ),
    ...timeToFix.flatMap(({ level, fixed, medianSeconds, longestSeconds = 0, open, oldestOpenSeconds }) => {
      const took =
        medianSeconds === undefined ? '' : ` (median ${duration(medianSeconds)}, longest ${duration(longestSeconds)})`;
      const age = oldestOpenSeconds === undefined ? '' : `, the oldest for ${duration(oldestOpenSeconds)}`;
      return paragraph(`${level}: ${grouped(fixed)} fixed${took}; ${grouped(open)} still failing${age}.`, width);
    }),
  ];
  return `${lines.join('\n')}\n`;
}

function coverageLines({ clusters, since, until, at, caveats }: HistoryCoverage, { width, style }: Terminal): string[] {
  const asked = Object.entries({ at, since, until }).flatMap(([word, time]) =>
    time ? ` ${word} ${shortTime(time)}` : [],
  );
  return [
    style.bold(`History${asked.join(',')} (times in UTC)`),
    ...clusters.flatMap(({ name, from, to, gaps, version, hasState }) => {
      const log = from && to ? `log from ${shortTime(from)} to ${shortTime(to)}` : 'no log';
      const holes = listed(
        gaps.map((gap) => `${shortTime(gap.from)} to ${shortTime(gap.to)}`),
        3,
      );
      const text = `${name}: ${log}${hasState ? ', and a dump' : ''}; standards of ${version}${holes && `; gaps ${holes}`}`;
      return paragraph(text, width);
    }),
    ...caveats.flatMap((caveat) => paragraph(caveat, width)).map(style.yellow),
  ];
}

function weakeningLines(it: Weakening, place: string, { width, style }: Terminal): string[] {
  const { object, changes, from, to, seconds, restoredBy, admitted, admittedCount } = it;
  const subject = it.kind === 'label' ? place : `${place} ${object}`;
  const time = `${shortTime(from)} ${to ? `to ${shortTime(to)}` : 'and not restored'}`;
  const pods = admitted.map((run) => [
    [...(it.namespace ? [] : [run.namespace]), run.debug ? `debug in ${run.pod}` : run.pod].join('/'),
    shortUser(run.author ?? ''),
    run.to ? `gone ${shortTime(run.to)}` : 'still running',
    run.fails === 'unknown' ? 'unknown' : run.controls,
  ]);
  const rest = admittedCount - admitted.length;
  return [
    ...paragraph(`${subject}: ${listed(changes, 5)}, for ${duration(seconds)}${to ? '' : ' so far'}`, width).map(
      style.red,
    ),
    ...paragraph(`by ${nameOf(it.by)}, ${time}`, width, '    '),
    ...(restoredBy ? paragraph(`restored by ${nameOf(restoredBy)}`, width, '    ') : []),
    `    ${admittedCount ? `${plural(admittedCount, 'pod')} got in:` : 'no pod got in by it'}`,
    ...table(pods, { width, indent: '      ', flexible: 3 }),
    ...(rest > 0 ? [`      and ${grouped(rest)} more`] : []),
  ];
}
