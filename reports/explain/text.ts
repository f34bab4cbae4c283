import { isEqual } from '../../kube/json.ts';
import type { Json } from '../../kube/types.ts';
import { authorName } from '../../processors/findings/conclude.ts';
import { groupBy } from '../collections.ts';
import { truncated } from '../text/layout.ts';
import { joined, paragraph, type Terminal } from '../text/paragraph.ts';
import { oneLine } from '../text/printable.ts';
import { table } from '../text/table.ts';
import { listed, shortTime } from '../text/words.ts';
import type { ChainStep, ExplainedRequest, Explanation, FieldChange, Lookup, Passage } from './types.ts';

const SOURCES = {
  log: 'from the log',
  dump: 'from the dump',
  scenario: 'as the scenario has it',
  absent: 'none',
  unknown: 'no input shows it',
};

const valueText = (value: Json | undefined): string => JSON.stringify(value) ?? 'unset';

const changeText = ({ op, path, value }: FieldChange): string =>
  `${op} ${path}${value === undefined ? '' : ` = ${valueText(value)}`}`;

const lookupTexts = (lookups: readonly Lookup[]): string[] =>
  [...groupBy(lookups, ({ resource, source }) => `read ${resource.split('.')[0]} (${SOURCES[source]})`)].map(
    ([what, alike]) =>
      [
        what,
        listed(
          alike.flatMap(({ name }) => name ?? []),
          3,
        ),
      ]
        .filter(Boolean)
        .join(': '),
  );

const mutators = ({ steps }: Passage) => steps.filter(({ phase }) => phase === 'mutate');

export function explanationText({ id, matches, caveats }: Explanation, terminal: Terminal): string {
  const { width, style } = terminal;
  const blocks = matches.map((match, n) => [
    style.bold(oneLine(`Request ${id}${matches.length > 1 ? ` (${n + 1} of ${matches.length} with this id)` : ''}`)),
    ...requestLines(match, width),
    ...match.scenarios.flatMap((passage) => ['', ...passageLines(passage, match.scenarios, terminal)]),
    ...(match.workload ? [] : ['', 'It failed outside admission, so it has no verdict.']),
  ]);
  const notes = caveats.map((caveat) => paragraph(caveat, width, '').map(style.yellow));
  return joined([...blocks, ...notes]);
}

function requestLines(match: ExplainedRequest, width: number): string[] {
  const { operation, resource, namespace, name, actual, namespaceLabels, injections } = match;
  const labels = Object.entries(namespaceLabels?.labels ?? {}).map(([key, value]) => `${key}=${value}`);
  const dated = namespaceLabels?.source === 'dump' ? ' (from a dump, which may be newer)' : '';
  const rows = [
    ['What', `${operation} ${resource} ${name}${match.dryRun ? ' (dry run)' : ''}`],
    ['When', `${shortTime(match.time)} UTC, in cluster ${match.cluster}`],
    ['Namespace', namespace && `${namespace}${labels.length > 0 ? `: ${labels.join(', ')}${dated}` : ''}`],
    ['Sent by', authorName(match)],
    ['Workload', match.workload && `${match.workload}${match.author ? `, by ${match.author}` : ''}`],
    ['Enforced', match.enforced],
    ['Answer', actual ? `${actual.code} ${actual.message ?? ''}` : 'not recorded'],
    ...injections.flatMap(({ configuration, webhook, changes }) => [
      ['Injected', `by ${configuration} (${webhook})`],
      ...changes.map((change) => ['', truncated(changeText(change), 2 * width)]),
    ]),
  ];
  return table(
    rows.flatMap(([key = '', value]) => (value ? [[key, value]] : [])),
    { width, wraps: true, flexible: 1 },
  );
}

function passageLines(passage: Passage, all: readonly Passage[], { width, style }: Terminal): string[] {
  const { scenario, verdict, plugin, code, message, causes } = passage;
  const told = (it: Passage) => mutators(it).map((step) => ({ ...step, lookups: lookupTexts(step.lookups) }));
  const twin = all
    .slice(0, all.indexOf(passage))
    .find((other) => mutators(other).length > 0 && isEqual(told(other), told(passage)));
  const steps = passage.steps.filter(({ phase }) => !twin || phase !== 'mutate');
  const paints = { allow: style.green, deny: style.red, unknown: style.yellow, denied: style.red, passed: style.dim };
  const headline = `${verdict}${plugin ? ` by ${plugin}` : ''}${code ? ` (${code})` : ''}`;
  const heads = table(
    steps.map(({ phase, plugin, outcome, basis }) => [
      phase,
      plugin,
      outcome,
      basis === 'recorded' ? 'as recorded' : '',
    ]),
    { width, paint: (row, column) => (column === 2 ? paints[(steps[row] as ChainStep).outcome] : undefined) },
  );
  const detail = (text: string, indent: string) => indent + truncated(oneLine(text), width - indent.length);
  return [
    `${style.bold(oneLine(`Under ${scenario}:`))} ${paints[verdict](oneLine(headline))}`,
    ...(twin ? [style.dim(oneLine(`  mutate    the same as under ${twin.scenario}`))] : []),
    ...steps.flatMap(({ lookups, changes }, n) => [
      heads[n] ?? '',
      ...lookupTexts(lookups).map((text) => style.dim(detail(text, ' '.repeat(14)))),
      ...changes.map((change) => style.cyan(detail(changeText(change), ' '.repeat(14)))),
    ]),
    ...(message ? ['', ...paragraph(message, width)] : []),
    ...(causes.some(({ fields }) => fields.length > 0) ? [''] : []),
    ...causes.flatMap(({ summary, expression, fields }) => [
      ...(fields.length > 0 || expression ? paragraph(summary, width).map(style.bold) : []),
      ...(expression ? paragraph(expression, width, '    ') : []),
      ...fields.flatMap(({ path, value }) =>
        paragraph(`${path}: ${truncated(valueText(value), 3 * width)}`, width, '    '),
      ),
    ]),
    ...passage.warnings.flatMap((warning) => paragraph(`Warning: ${warning}`, width)).map(style.yellow),
    ...passage.assumptions.flatMap((assumption) => paragraph(assumption, width)).map(style.dim),
  ];
}
