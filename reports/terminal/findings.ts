import { compareNames } from '../../kube/names.ts';
import { partsOfId } from '../../processors/findings/finding.ts';
import { groupBy, placeKey, unique } from '../collections.ts';
import type { Cell } from '../text/table.ts';
import { grouped, plural, shortUser } from '../text/words.ts';
import { ASIDES, type Aside, triage } from '../triage.ts';
import type { Finding } from '../types.ts';
import {
  blockersTitle,
  changesOf,
  contactsOf,
  detailsOf,
  isOperated,
  POD_SECURITY,
  remarksOf,
  USUAL_FIELDS,
} from '../wording.ts';
import type { Screen, Section } from './screen.ts';

/** Rows of blocking workloads on one screen: for the first scenario, and for each further one. */
const FIRST_ROWS = 15;
const FURTHER_ROWS = 8;
const ASIDE_ROWS = 3;

/** These are listed on the first screen. The other asides take a line each. */
const UNFOLDED: readonly Aside[] = ['broken', 'warn', 'audit'];

export function findingSections(screen: Screen): Section[] {
  const { blockers, asides } = triage(screen.report);
  const isListed = ({ aside }: { aside: Aside }) => screen.showsAll || UNFOLDED.includes(aside);
  const folded = asides
    .filter((it) => !isListed(it))
    .map(({ aside, findings }): Cell[] => [
      ASIDES[aside],
      findings.length,
      aside === 'one-off' ? authorsOf(findings) : findings.map((it) => inBrief(screen, it)),
    ]);
  const sections = [
    ...blockers.map((it, n) => [
      ...screen.heading(blockersTitle(it)),
      ...listing(screen, it.findings, n === 0 ? FIRST_ROWS : FURTHER_ROWS),
    ]),
    ...asides
      .filter(isListed)
      .map(({ aside, findings }) => [
        ...screen.heading(`${ASIDES[aside]}: ${grouped(findings.length)}`),
        ...listing(screen, findings, ASIDE_ROWS),
      ]),
  ];
  const starred = sections.find((lines) => lines.some((line) => line.includes(ALL_USUAL)));
  starred?.push(...screen.paragraph(USUAL_FIELDS.join(', '), '  * ', screen.style.dim));
  return [
    ...sections,
    screen.table(folded, {
      indent: '',
      flexible: 2,
      paint: (_, column) => (column === 0 ? screen.style.bold : undefined),
    }),
  ];
}

/** Who would lose their one-offs, the busiest first. */
function authorsOf(findings: readonly Finding[]): string[] {
  const withoutDomain = domainDropper(findings);
  return [...groupBy(findings, ({ author = 'unknown' }) => author)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(
      ([author, { length }], n) => `${n === 0 ? 'by ' : ''}${withoutDomain(shortUser(author))} (${grouped(length)})`,
    );
}

function inBrief(screen: Screen, { cluster, namespace, workload, shortfall }: Finding): string {
  const name = `${screen.place(cluster, namespace)}/${partsOfId(workload).name}`;
  return shortfall ? `${name} (${plural(shortfall.pods, 'pod')} short)` : name;
}

const ALL_USUAL = 'securityContext*';

/** The fields to change, after what matters more: how short a quota left it, or how often it was really refused. */
function changeCell(finding: Finding): string[] {
  const fields = changesOf(finding);
  const lacksAll = USUAL_FIELDS.every((field) => fields.includes(field));
  return [
    ...(finding.shortfall || finding.brokenToday
      ? remarksOf(finding)
          .filter((it) => / short | already$/.test(it))
          .slice(0, 1)
      : []),
    ...(lacksAll ? [...fields.filter((field) => !USUAL_FIELDS.includes(field)), ALL_USUAL] : fields),
  ];
}

function listing(screen: Screen, findings: readonly Finding[], most: number): string[] {
  const { report, style } = screen;
  const groups = new Map(report.grouping && report.namespaces.map((it) => [placeKey(it.cluster, it.name), it.group]));
  const groupOf = ({ cluster, namespace }: Finding) => groups.get(placeKey(cluster, namespace)) || '(none)';
  const shown = screen
    .some(widestSpreadFirst(findings), most)
    .toSorted(
      (a, b) =>
        compareNames(groupOf(a), groupOf(b)) ||
        compareNames(a.cluster, b.cluster) ||
        compareNames(a.namespace, b.namespace),
    );
  if (screen.showsAll) return shown.flatMap((it) => inFull(screen, it, groups.get(placeKey(it.cluster, it.namespace))));

  const withoutDomain = domainDropper(shown);
  const heading = ['NAMESPACE', 'WORKLOAD', 'PODS', 'CHANGE', 'ASK'];
  const rows = shown.map((it): Cell[] => [
    screen.place(it.cluster, it.namespace),
    isOperated(it) ? `${it.workload} (operator)` : it.workload,
    it.pods || '-',
    changeCell(it),
    it.author || it.injectedBy || it.static ? contactsOf(it).map(withoutDomain) : 'unknown',
  ]);
  const labels = report.grouping ? [report.grouping.label.toUpperCase(), ...shown.map(groupOf)] : [];
  const cells = [heading, ...rows].map((row, n) => [...labels.slice(n, n + 1), ...row]);
  const flexible = heading.indexOf('CHANGE') + (report.grouping ? 1 : 0);
  return [
    ...screen.table(cells, { flexible, paint: (row) => (row === 0 ? style.dim : undefined) }),
    ...screen.more(findings, shown),
  ];
}

/** When not all fit: one from each namespace before a second from any, those with the least in their way first. */
function widestSpreadFirst(findings: readonly Finding[]): Finding[] {
  const places = [...groupBy(findings, ({ cluster, namespace }) => placeKey(cluster, namespace)).values()];
  const turns = places
    .sort((a, b) => a.length - b.length)
    .flatMap((own) => own.map((finding, turn) => ({ finding, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ finding }) => finding);
}

/** Where everyone's address has one domain, it only takes up room. */
function domainDropper(findings: readonly Finding[]): (user: string) => string {
  const domains = unique(findings.flatMap(({ author }) => author?.match(/@[\w.-]+/g) ?? []));
  return (user) => (domains.length === 1 ? user.replaceAll(domains[0] ?? '', '') : user);
}

function inFull(screen: Screen, finding: Finding, group: string | undefined): string[] {
  const { cluster, namespace, workload, plugin, pods, shortfall, requests, refusedAlready } = finding;
  const contacts = contactsOf(finding);
  const facts = [
    plugin !== POD_SECURITY && plugin,
    pods > 0 && !shortfall && refusedAlready < requests && plural(pods, 'pod'),
    ...remarksOf(finding),
    contacts.length > 0 && `ask ${contacts.join(' and ')}`,
  ].filter(Boolean);
  const name = `${group ? `[${group}] ` : ''}${screen.place(cluster, namespace)}/${workload}`;
  return [
    ...screen.paragraph(name, '  ', screen.style.cyan),
    ...(facts.length > 0 ? screen.paragraph(facts.join('; '), '    ') : []),
    ...detailsOf(finding).flatMap((detail) => screen.paragraph(detail, '    - ')),
  ];
}
