import { groupBy, placeKey } from '../collections.ts';
import { summaryOf } from '../coverage-wording.ts';
import { oneLine } from '../text/printable.ts';
import { grouped } from '../text/words.ts';
import { ASIDES, triage } from '../triage.ts';
import type { Finding, Report } from '../types.ts';
import {
  blockersTitle,
  changesOf,
  contactsOf,
  fidelityTitle,
  headlineOf,
  placeName,
  remarksOf,
  SHOWN_STATES,
  stateTitle,
} from '../wording.ts';

/** Prose that may hold names from a log. No markup, link or mention can start in it. */
const text = (words: string): string =>
  oneLine(words).replace(/[\\`*_[\]<>&|~#$!@]|:(?=\/)|(?<=www)\.|^[-+]/gi, '\\$&');

/** A name in a table, as code, in which nothing is markup but a backtick and the cell's end. */
function code(name: string): string {
  const safe = oneLine(name)
    .replace(/\\(?=\||$)/g, '\\u005c')
    .replaceAll('|', '\\|');
  if (!safe.includes('`')) return safe && `\`${safe}\``;
  const fence = '`'.repeat(Math.max(...(safe.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence} ${safe} ${fence}`;
}

const codes = (names: readonly string[]): string => names.map(code).join(', ');

const table = (heading: readonly string[], rows: readonly (readonly string[])[]): string =>
  rows.length > 0 ? [heading, heading.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n') : '';

const bullets = (items: readonly string[]): string => items.map((item) => `- ${text(item)}`).join('\n');

/** The whole report, for a ticket, a wiki or a pull request. */
export function render(report: Report): string {
  const { coverage, fidelity } = report;
  const blocks = [
    '# kube-whatif report',
    ...(coverage.blindSpots.length > 0 ? ['**Blind spots**', bullets(coverage.blindSpots.map((it) => it.text))] : []),
    text(summaryOf(coverage).join(' ')),
    ...readiness(report),
    ...(fidelity ? [`## as-is: ${fidelityTitle(fidelity)}`, disagreements(report)] : []),
    ...(report.grouping ? byGroup(report, report.grouping.label) : findingSections(report, '##')),
    ...(coverage.assumptions.length > 0 ? ['## Assumptions', bullets(coverage.assumptions)] : []),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function readiness(report: Report): string[] {
  return report.scenarios
    .filter(({ kind }) => kind !== 'as-is')
    .flatMap((scenario) => {
      const byState = groupBy(report.namespaces, ({ scenarios }) => scenarios[scenario.name]?.state);
      const rows = SHOWN_STATES.flatMap((state) => {
        const names = byState.get(state)?.map(({ cluster, name }) => placeName(report, cluster, name));
        return names ? [[stateTitle(state, scenario), grouped(names.length), codes(names)]] : [];
      });
      return [
        `## ${text(`${scenario.name}: ${headlineOf(scenario, report)}`)}`,
        table(['State', 'Count', 'Namespaces'], rows),
      ];
    });
}

function disagreements(report: Report): string {
  const rows = report.fidelity?.disagreements.map(({ id, cluster, namespace, plugin, isRace, actual, verdict }) => [
    ...[id, placeName(report, cluster, namespace)].map(code),
    ...[isRace ? 'quota race' : plugin, actual, verdict],
  ]);
  return table(['Request', 'Namespace', 'Cause', 'Server', 'Model'], rows ?? []);
}

/** A part for each group, to send to its owners. */
function byGroup(report: Report, label: string): string[] {
  const groups = new Map(report.namespaces.map(({ cluster, name, group }) => [placeKey(cluster, name), group]));
  const groupOf = ({ cluster, namespace }: Finding) => groups.get(placeKey(cluster, namespace)) ?? '';
  const [findings, advisories] = [groupBy(report.findings, groupOf), groupBy(report.advisories, groupOf)];
  return [...new Set([...(report.grouping?.groups.map(({ name }) => name) ?? []), ''])].flatMap((name) => {
    const ours = { ...report, findings: findings.get(name) ?? [], advisories: advisories.get(name) ?? [] };
    const sections = findingSections(ours, '###');
    return sections.length > 0 ? [`## ${text(name ? `${label}: ${name}` : `No ${label}`)}`, ...sections] : [];
  });
}

function findingSections(report: Report, hashes: string): string[] {
  const { blockers, asides } = triage(report);
  const section = (title: string, findings: readonly Finding[]) => [
    `${hashes} ${text(title)}`,
    table(
      ['Namespace', 'Workload', 'Pods', 'Change', 'Ask', 'Notes'],
      findings.map((it) => [
        code(placeName(report, it.cluster, it.namespace)),
        code(it.workload),
        grouped(it.pods),
        codes(changesOf(it)),
        codes(contactsOf(it)),
        text(remarksOf(it).join('; ')),
      ]),
    ),
  ];
  return [
    ...blockers.flatMap((it) => section(blockersTitle(it), it.findings)),
    ...asides.flatMap(({ aside, findings }) => section(`${ASIDES[aside]}: ${grouped(findings.length)}`, findings)),
  ];
}
