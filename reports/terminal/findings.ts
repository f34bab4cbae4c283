import { groupBy, placeKey, unique } from '../collections.ts';
import { oneLine } from '../text/printable.ts';
import type { Cell } from '../text/table.ts';
import { compareText, grouped, plural } from '../text/words.ts';
import { ASIDES, type Aside, triage } from '../triage.ts';
import type { Finding } from '../types.ts';
import { blockersTitle, changesOf, contactsOf, detailsOf, isOperated, POD_SECURITY, remarksOf } from '../wording.ts';
import type { Screen, Section } from './screen.ts';

/** Rows of blocking workloads on one screen, shared among the scenarios. */
const ROWS = 22;
const FEWEST_ROWS = 5;
const ASIDE_ROWS = 3;

/** These are listed on the first screen. The other asides take a line each. */
const UNFOLDED: readonly Aside[] = ['broken', 'warn', 'audit'];

export function findingSections(screen: Screen): Section[] {
  const { blockers, asides } = triage(screen.report);
  const rows = Math.max(FEWEST_ROWS, Math.floor(ROWS / blockers.length));
  const isListed = ({ aside }: { aside: Aside }) => screen.showsAll || UNFOLDED.includes(aside);
  const folded = asides
    .filter((it) => !isListed(it))
    .map(({ aside, findings }): Cell[] => [
      ASIDES[aside],
      findings.length,
      findings.map((it) => `${screen.place(it.cluster, it.namespace)}/${it.workload.split('/')[1]}`),
    ]);
  return [
    ...blockers.map((it) => [...screen.heading(blockersTitle(it)), ...listing(screen, it.findings, rows)]),
    ...asides
      .filter(isListed)
      .map(({ aside, findings }) => [
        ...screen.heading(`${ASIDES[aside]}: ${grouped(findings.length)}`),
        ...listing(screen, findings, ASIDE_ROWS),
      ]),
    screen.table(folded, {
      indent: '',
      flexible: 2,
      paint: (_, column) => (column === 0 ? screen.style.bold : undefined),
    }),
  ];
}

function listing(screen: Screen, findings: readonly Finding[], most: number): string[] {
  const { report, style } = screen;
  const groups = new Map(report.grouping && report.namespaces.map((it) => [placeKey(it.cluster, it.name), it.group]));
  const groupOf = ({ cluster, namespace }: Finding) => groups.get(placeKey(cluster, namespace)) || '(none)';
  const shown = screen
    .some(nearestToReadyFirst(findings), most)
    .toSorted(
      (a, b) =>
        compareText(groupOf(a), groupOf(b)) ||
        compareText(a.cluster, b.cluster) ||
        compareText(a.namespace, b.namespace),
    );
  if (screen.showsAll) return shown.flatMap((it) => inFull(screen, it, report.grouping && groupOf(it)));

  const withoutDomain = domainDropper(shown);
  const heading = ['NAMESPACE', 'WORKLOAD', 'PODS', 'CHANGE', 'ASK'];
  const rows = shown.map((it): Cell[] => [
    screen.place(it.cluster, it.namespace),
    it.workload,
    it.pods || '-',
    [...(it.shortfall ? remarksOf(it).slice(0, 1) : []), ...changesOf(it)],
    contactsOf(it)
      .map(withoutDomain)
      .concat(isOperated(it) ? ['its operator'] : []),
  ]);
  const labels = report.grouping ? [report.grouping.label.toUpperCase(), ...shown.map(groupOf)] : [];
  const cells = [heading, ...rows].map((row, n) => [...labels.slice(n, n + 1), ...row]);
  const flexible = heading.indexOf('CHANGE') + (report.grouping ? 1 : 0);
  return [
    ...screen.table(cells, { flexible, paint: (row) => (row === 0 ? style.dim : undefined) }),
    ...screen.more(findings, shown),
  ];
}

/** When not all fit, the namespaces with the least in their way are the most use. */
function nearestToReadyFirst(findings: readonly Finding[]): Finding[] {
  const byPlace = groupBy(findings, ({ cluster, namespace }) => placeKey(cluster, namespace));
  return [...byPlace.values()].sort((a, b) => a.length - b.length).flat();
}

/** Where everyone's address has one domain, it only takes up room. */
function domainDropper(findings: readonly Finding[]): (user: string) => string {
  const domains = unique(findings.flatMap(({ author }) => author?.match(/@[\w.-]+/g) ?? []));
  return (user) => (domains.length === 1 ? user.replaceAll(domains[0] ?? '', '') : user);
}

function inFull(screen: Screen, finding: Finding, group: string | undefined): string[] {
  const { cluster, namespace, workload, plugin, pods, shortfall } = finding;
  const contacts = contactsOf(finding);
  const facts = [
    plugin !== POD_SECURITY && plugin,
    pods > 0 && !shortfall && plural(pods, 'pod'),
    ...remarksOf(finding),
    contacts.length > 0 && `ask ${contacts.join(' and ')}`,
  ].filter(Boolean);
  const name = oneLine(`${group ? `[${group}] ` : ''}${screen.place(cluster, namespace)}/${workload}`);
  const [first = '', ...rest] = screen.paragraph(`${name}: ${facts.join('; ')}`, '  ');
  return [
    first.replace(name, () => screen.style.cyan(name)),
    ...rest,
    ...detailsOf(finding).flatMap((detail) => screen.paragraph(detail, '    - ')),
  ];
}
