import { isBlocking } from '../../processors/findings/finding.ts';
import { widthOf } from '../text/layout.ts';
import { shellCommand } from '../text/shell.ts';
import { hasSlippedIn, POD_SECURITY, QUOTA } from '../wording.ts';
import type { Screen, Section } from './screen.ts';

type Suggestion = readonly [command: string, gives: string];

/** The few commands that take this report further. */
export function nextSection(screen: Screen): Section {
  const suggestions = suggestionsOf(screen);
  if (suggestions.length === 0) return [];
  const column = Math.max(
    ...suggestions.map(([command]) => widthOf(command)).filter((width) => width <= screen.width * 0.55),
  );
  const { cyan, dim } = screen.style;
  // A command is never cut or wrapped: it is there to be copied.
  const lines = suggestions.map(([command, gives]) => {
    const note = `${' '.repeat(Math.max(0, column - widthOf(command)))}  # ${gives}`;
    return `  ${cyan(command)}${widthOf(command + note) + 2 <= screen.width ? dim(note) : ''}`;
  });
  return [...screen.heading('Next'), ...lines];
}

function suggestionsOf({ report, database, showsAll }: Screen): Suggestion[] {
  const { coverage, scenarios, findings, advisories, fidelity } = report;
  const ask = (command: string, ...rest: string[]) =>
    shellCommand(['kube-whatif', command, '--db', database ?? 'whatif.db', ...rest]);
  const has = (plugin: string) => findings.some((it) => it.plugin === plugin && it.status === 'failing');
  const setsLevels = scenarios.some(({ kind }) => kind === 'levels');
  const example =
    fidelity?.disagreements[0]?.id ??
    findings.find((it) => isBlocking(it) && it.example && it.plugin !== POD_SECURITY && it.plugin !== QUOTA)?.example;
  const questions = present([
    setsLevels && [ask('plan'), 'the labels that are safe to apply today'],
    scenarios.some(({ level }) => level) && has(POD_SECURITY) && [ask('fix'), 'a verified patch for each workload'],
    !setsLevels && has(QUOTA) && [ask('quota'), 'a quota that would have refused nothing'],
    findings.some(hasSlippedIn) && [ask('history', 'weakenings'), 'who lowered a level, and what got in'],
    example !== undefined && [ask('explain', example), 'one request, step by step'],
  ]);
  const lacksState = coverage.clusters.some(({ hasState }) => !hasState);
  return present([
    lacksState && ['kube-whatif snapshot > state.yaml', 'then run again with --state state.yaml'],
    coverage.unknown.length > 0 && ['kube-whatif doctor LOG', 'what the log lacks'],
    !showsAll &&
      findings.length + advisories.length > 0 && [
        database ? ask('report', '--all') : 'kube-whatif analyze ... --all',
        'every finding in full, as with -n NAME',
      ],
    !database && questions.length > 0 && ['kube-whatif analyze ... --db whatif.db', 'keep the history, and then:'],
    ...questions,
  ]);
}

const present = (suggestions: readonly (Suggestion | false)[]): Suggestion[] =>
  suggestions.filter((it) => it !== false);
