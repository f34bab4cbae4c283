import { paragraph, type Terminal } from '../text/paragraph.ts';
import type { Cell } from '../text/table.ts';
import { duration, grouped, listed, plural, shortTime } from '../text/words.ts';
import { nameOf, tablesOf, uncut } from './tables.ts';
import type { History, HistoryCoverage, PodCounts, TimeToFix, Weakening } from './types.ts';

export function historyText(history: History, terminal: Terminal): string {
  const { coverage, totals, pods, timeToFix = [] } = history;
  const { width, style } = terminal;
  const tables = tablesOf(coverage);
  type List = keyof History['totals'];
  const section = <Name extends List>(
    list: Name,
    title: string,
    draw: (items: NonNullable<History[Name]>) => string[],
  ) => {
    const items: History[Name] = history[list];
    const total = totals[list] ?? 0;
    if (!items) return [];
    const more = `  ${grouped(items.length)} of ${grouped(total)} shown. See more with --limit or --offset, or narrow with -n.`;
    const body = items.length > 0 ? draw(items) : total > 0 ? [] : ['  None.'];
    return ['', style.bold(title), ...body, ...(items.length < total ? [style.dim(more)] : [])];
  };
  const drawn =
    <Items>(rowsOf: (items: Items) => Cell[][]) =>
    (items: Items) =>
      uncut(rowsOf(items), terminal);
  const weakenings = (items: readonly Weakening[]) =>
    items.flatMap((it, n) => [...(n ? [''] : []), ...weakeningLines(it, tables, terminal)]);

  const lines = [
    ...coverageLines(coverage, terminal),
    ...section('weakenings', 'Weakenings', weakenings),
    ...(totals.possibleWeakenings ? section('possibleWeakenings', 'Changes that may be weakenings', weakenings) : []),
    ...section('violations', `In violation${countsOf(pods)}`, drawn(tables.violations)),
    ...section('running', `Running${history.violations ? '' : countsOf(pods)}`, drawn(tables.running)),
    ...section('levels', 'Levels', drawn(tables.levels)),
    ...section('exemptions', 'Exemptions used', drawn(tables.exemptions)),
    ...section('trend', 'Pods by day, and how many fail', drawn(tables.trend)),
    ...section('fixes', 'Fixes', drawn(tables.fixes)),
    ...timeToFix.flatMap((it) => paragraph(timeToFixText(it), width)),
  ];
  return `${lines.join('\n')}\n`;
}

function countsOf(pods: PodCounts | undefined): string {
  if (!pods) return '';
  const failing = `${grouped(pods.failBaseline)} failing Baseline and ${grouped(pods.failRestricted)} Restricted`;
  return `: ${failing}, of ${plural(pods.total, 'pod')}${pods.unknown ? `; ${grouped(pods.unknown)} unknown` : ''}`;
}

function timeToFixText({
  level,
  fixed,
  medianSeconds = 0,
  longestSeconds = 0,
  open,
  oldestOpenSeconds,
}: TimeToFix): string {
  const took = fixed > 0 ? ` (median ${duration(medianSeconds)}, longest ${duration(longestSeconds)})` : '';
  const age = oldestOpenSeconds ? `, the oldest for ${duration(oldestOpenSeconds)}` : '';
  return `${level}: ${grouped(fixed)} fixed${took}; ${grouped(open)} still failing${age}.`;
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

function weakeningLines(it: Weakening, tables: ReturnType<typeof tablesOf>, terminal: Terminal): string[] {
  const { object, changes, from, to, seconds, restoredBy, admitted, admittedCount } = it;
  const { width, style } = terminal;
  const subject = it.kind === 'label' ? tables.place(it) : `${tables.place(it)} ${object}`;
  const headline = `${subject}: ${listed(changes, 5)}, for ${duration(seconds)}${to ? '' : ' so far'}`;
  const ending = to
    ? `${restoredBy ? `restored by ${nameOf(restoredBy)}` : 'ended'} at ${shortTime(to)}`
    : 'not restored';
  const pods = admitted.map((run) => tables.admitted(run, it));
  const rest = admittedCount - admitted.length;
  return [
    ...paragraph(headline, width).map(style.red),
    ...paragraph(`by ${nameOf(it.by) || 'someone the log does not show'} at ${shortTime(from)}`, width, '    '),
    ...paragraph(ending, width, '    '),
    `    ${admittedCount ? `${plural(admittedCount, 'pod')} got in meanwhile:` : 'no pod got in by it'}`,
    ...uncut(pods, terminal, '      ', false),
    ...(rest > 0 ? [`      and ${grouped(rest)} more`] : []),
  ];
}
