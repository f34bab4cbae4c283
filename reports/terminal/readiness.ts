import { groupBy } from '../collections.ts';
import type { Cell } from '../text/table.ts';
import { grouped } from '../text/words.ts';
import type { ScenarioReport } from '../types.ts';
import { headlineOf, SHOWN_STATES, stateTitle } from '../wording.ts';
import type { Screen, Section } from './screen.ts';

const MOST_GROUPS = 12;

const COLOURS = {
  ready: 'green',
  enforcing: 'green',
  'one-offs': 'yellow',
  blocked: 'red',
  unknown: 'yellow',
} as const;

const changes = ({ report }: Screen): ScenarioReport[] => report.scenarios.filter(({ kind }) => kind !== 'as-is');

/** For each scenario: its outcome in a line, and its namespaces by state. */
export function readinessSections(screen: Screen): Section[] {
  const { report, style } = screen;
  const blocks = changes(screen).map((scenario) => {
    const byState = groupBy(report.namespaces, ({ scenarios }) => scenarios[scenario.name]?.state);
    const lines = SHOWN_STATES.flatMap((state) => {
      const names = byState.get(state)?.map(({ cluster, name }) => screen.place(cluster, name)) ?? [];
      return names.length > 0
        ? [{ state, names, count: grouped(names.length), title: stateTitle(state, scenario) }]
        : [];
    });
    return { scenario, lines };
  });
  // One width for all scenarios, so that they read as one table.
  const widest = (field: 'count' | 'title') =>
    Math.max(...blocks.flatMap(({ lines }) => lines.map((it) => it[field].length)));
  return blocks.map(({ scenario, lines }) => [
    ...screen.heading(`${scenario.name}: ${headlineOf(scenario, report)}`),
    ...screen.table(
      lines.map(({ count, title, names }) => [
        `${count.padStart(widest('count'))} ${title.padEnd(widest('title'))}`,
        names,
      ]),
      {
        flexible: 1,
        paint: (row, column) => (column === 0 ? style[COLOURS[lines[row]?.state ?? 'unknown']] : undefined),
      },
    ),
  ]);
}

/** Each group's namespaces by state, for each scenario. */
export function groupSection(screen: Screen): Section {
  const { grouping } = screen.report;
  if (!grouping) return [];
  const shown = screen.some(grouping.groups, MOST_GROUPS);
  const heading = [grouping.label.toUpperCase(), 'SCENARIO', ...SHOWN_STATES.map((state) => state.toUpperCase())];
  const rows = shown.flatMap(({ name, scenarios }) =>
    changes(screen).map((scenario, n): Cell[] => [
      n === 0 ? name || '(none)' : '',
      scenario.name,
      ...SHOWN_STATES.map((state) => scenarios[scenario.name]?.[state] ?? 0),
    ]),
  );
  return [
    ...screen.heading(`Namespaces by ${grouping.label}`),
    ...screen.table([heading, ...rows], { paint: (row) => (row === 0 ? screen.style.dim : undefined) }),
    ...screen.more(grouping.groups, shown),
  ];
}
