import { groupBy, sum } from '../collections.ts';
import { DEFAULT_WIDTH, wrapped } from '../text/layout.ts';
import { joined, paragraph } from '../text/paragraph.ts';
import { oneLine } from '../text/printable.ts';
import { table } from '../text/table.ts';
import { duration, listed, plural, shortTime } from '../text/words.ts';
import type { AuditRule, Diagnosis, ResourceEvidence } from './types.ts';

const GAPS_SHOWN = 5;
const WHOLE_SHOWN = 8;

const isWhole = ({ objects }: ResourceEvidence) => objects === 'all';

export function diagnosisText({ log, answers, resources, advice, rules }: Diagnosis): string {
  return joined([
    log ? spanLines(log) : [],
    [
      log ? 'This log can answer' : 'The logs of this policy will answer',
      ...table(
        answers.map(({ question, answer, lacking }) => [
          answer,
          question,
          lacking.map((it, n) => (n ? it : `lacks ${it}`)),
        ]),
        { flexible: 2 },
      ),
    ],
    log ? writeLines(resources) : ruledLines(resources),
    ...advice.map(prose),
    rules.length > 0 ? [...prose(ruleHeading(Boolean(log))), '', ...rules.flatMap(ruleLines)] : [],
  ]);
}

const prose = (text: string) => paragraph(text, DEFAULT_WIDTH, '');

function spanLines({ events, reads, clusters, unreadable }: NonNullable<Diagnosis['log']>): string[] {
  const span = (from = '', to = '') =>
    `${shortTime(from)} to ${shortTime(to)} UTC (${duration((Date.parse(to) - Date.parse(from)) / 1000)})`;
  return [
    `${plural(events, 'event')}, with ${plural(reads, 'read')} among them.`,
    ...clusters.flatMap(({ name, from, to, gaps }) => [
      `Cluster ${name}: ${span(from, to)}, ${gaps.length > 0 ? plural(gaps.length, 'gap') : 'no gaps'}.`,
      ...gaps.slice(0, GAPS_SHOWN).map((gap) => `No events from ${span(gap.from, gap.to)}.`),
    ]),
    ...unreadable.map(
      ({ count, reason, places }) => `${plural(count, 'record')} not read in full: ${reason} (${places[0]}).`,
    ),
  ].flatMap(prose);
}

/** All that lack objects, then the busiest of the others. */
function writeLines(resources: readonly ResourceEvidence[]): string[] {
  const whole = resources.filter(isWhole);
  const shown = [...resources.filter((it) => !isWhole(it)), ...whole.slice(0, WHOLE_SHOWN)];
  const rows = shown.map(({ resource, writes = 0, objects, note = '' }) => [resource, writes, objects, note]);
  const rest = whole.slice(WHOLE_SHOWN);
  if (rest.length > 0) rows.push([plural(rest.length, 'other'), sum(rest, ({ writes = 0 }) => writes), 'all', '']);
  const lines = table([['RESOURCE', 'WRITES', 'OBJECTS', ''], ...rows], { wraps: true, flexible: 3 });
  return ['Writes, without leases, events and routine status', ...lines];
}

function ruledLines(resources: readonly ResourceEvidence[]): string[] {
  const rows = [...groupBy(resources, ({ objects, note = '' }) => `${objects} ${note}`).values()].map((alike) => [
    alike[0]?.objects ?? '',
    listed(
      alike.map(({ resource }) => resource),
      WHOLE_SHOWN,
    ),
    alike[0]?.note ?? '',
  ]);
  return ['Writes', ...table([['OBJECTS', 'RESOURCES', ''], ...rows], { wraps: true, flexible: 1 })];
}

const ruleHeading = (isLog: boolean) =>
  `To log what is lacking, put this first under "rules:" in the audit policy.${
    isLog ? ' On OpenShift, choose the WriteRequestBodies profile instead. EKS, GKE and AKS have a fixed policy.' : ''
  }`;

/** Names come from a log, so any odd one is quoted. */
function ruleLines({ level, verbs, resources }: AuditRule): string[] {
  const quoted = (name: string) => (/^[a-z][a-z0-9./-]{3,}$/.test(name) ? name : oneLine(JSON.stringify(name)));
  return [
    `  - level: ${level}`,
    `    verbs: [${verbs.join(', ')}]`,
    '    resources:',
    ...resources.flatMap(({ group, resources: names }) => [
      `      - group: ${quoted(group)}`,
      ...wrapped(`resources: [${names.map(quoted).join(', ')}]`, DEFAULT_WIDTH - 10).map(
        (line, n) => ' '.repeat(n ? 10 : 8) + line,
      ),
    ]),
  ];
}
