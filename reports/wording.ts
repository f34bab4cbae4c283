// How every format words a finding. It imports nothing of Node's, so the web page can use it too.
import type { Reason } from '../admission/plugin.ts';
import { unique } from './collections.ts';
import { duration, grouped, plural, shortUser } from './text/words.ts';
import type { Blockers } from './triage.ts';
import type { Fidelity, Finding, Report, ScenarioReport, State } from './types.ts';

export const POD_SECURITY = 'PodSecurity';
export const QUOTA = 'ResourceQuota';

const POD_KINDS = /^(Pod|Deployment|ReplicaSet|StatefulSet|DaemonSet|Job|CronJob|ReplicationController)\//;

/** The field behind each Pod Security check whose reason does not name it. */
const FIELDS = new Map([
  ['appArmorProfile', 'appArmorProfile'],
  ['hostPathVolumes', 'hostPath'],
  ['hostProbesAndHostLifecycle', 'probe host'],
  ['sysctls', 'sysctls'],
  ['windowsHostProcess', 'hostProcess'],
  ['allowPrivilegeEscalation', 'allowPrivilegeEscalation'],
  ['runAsNonRoot', 'runAsNonRoot'],
]);

function fieldsOf({ rule = '', summary, detail = '' }: Reason): string[] {
  if (rule === 'hostNamespaces') return detail.match(/host\w+/g) ?? [summary];
  if (rule === 'restrictedVolumes') return detail.split(/ restricted volume types? /)[1]?.match(/\w+/g) ?? [summary];
  if (!rule.startsWith('capabilities_')) return [FIELDS.get(rule) ?? summary];
  const [first, ...rest] = /must not include (.*) in securityContext/s.exec(detail)?.[1]?.match(/[^", ]+/g) ?? [];
  return [
    ...(first ? [`capabilities.add ${first}`, ...rest] : []),
    ...(detail.includes('.drop=') ? ['capabilities.drop'] : []),
  ];
}

/** What Restricted asks of every pod, and what most that fail it lack. */
export const USUAL_FIELDS = ['runAsNonRoot', 'seccompProfile', 'capabilities.drop', 'allowPrivilegeEscalation'];

const weightOf = (field: string): number => (/^(privileged|host)/.test(field) ? -2 : USUAL_FIELDS.indexOf(field));

/** What to change: a Pod Security finding's fields, the hardest first, or else its reasons. */
export const changesOf = ({ plugin, causes, reasons }: Finding): readonly string[] =>
  plugin === POD_SECURITY
    ? unique(causes.flatMap(fieldsOf)).sort((a, b) => weightOf(a) - weightOf(b))
    : reasons.map((reason) => reason.replace('failed expression: ', ''));

/** Each cause in full. A policy's names the expression that failed. */
export const detailsOf = ({ plugin, causes }: Finding): string[] =>
  unique(
    causes.map(({ summary, detail, expression }) => {
      const isPlain = plugin === POD_SECURITY && detail?.includes(' must ');
      const text = !detail || summary.includes(detail) ? summary : isPlain ? detail : `${summary}: ${detail}`;
      return expression && !text.includes(expression) ? `${text} [${expression.replace(/\s+/g, ' ').trim()}]` : text;
    }),
  );

/** Whether its pods are made by an operator, from the custom resource that `workload` names. */
export const isOperated = ({ workload, pods, plugin, debug }: Finding): boolean =>
  !POD_KINDS.test(workload) && !debug && (pods > 0 || plugin === POD_SECURITY) && !workload.startsWith('Namespace/');

/** Whether it was once admitted to a namespace whose level refuses it now. */
export const hasSlippedIn = ({ plugin, brokenToday, requests, refusedAlready }: Finding): boolean =>
  plugin === POD_SECURITY && brokenToday === true && requests > refusedAlready;

/** An injector that only a dump shows has no name, and is known as `the injector of` its containers. */
export const injectorName = (name: string): string =>
  name.startsWith('the injector ') ? name : `the injector ${name}`;

/** Whom to ask. An injector takes the blame from an author whose template passes. */
export function contactsOf(finding: Finding): string[] {
  const { author, injectedBy, templatePasses } = finding;
  if (finding.static) return ['node admins'];
  const people = author && !templatePasses ? [shortUser(author)] : [];
  return injectedBy ? [injectedBy, ...people] : people;
}

/** What sets a finding apart from a plain workload with a faulty template. */
export function remarksOf(finding: Finding): string[] {
  const { status, requests, refusedAlready, pods, shortfall, injectedBy, templatePasses, workload } = finding;
  const remarks = [
    shortfall && `${plural(shortfall.pods, 'pod')} short for ${duration(shortfall.seconds)}`,
    injectedBy &&
      `${templatePasses ? 'the template passes, but ' : 'the template fails, and '}what ${injectedBy} injects fails`,
    finding.defaultedBy && `its requests come from a ${finding.defaultedBy}`,
    finding.debug && 'a debug container; its host is judged apart',
    workload.startsWith('Pod/node-debugger-') && '"kubectl debug node" would stop working; no workload to fix',
    status === 'one-off' && pods > 1 && workload.endsWith('-') && 'recurring',
    finding.static && 'static pod, defined on its nodes',
    isOperated(finding) && `managed by an operator: change ${workload}`,
    refusedAlready > 0 && refusalsOf(finding),
    hasSlippedIn(finding) && 'got in while the level was lower',
    status === 'failing' && requests === 0 && 'no request in the log shows it, but its next one fails',
    status === 'removed' && 'deleted since; it fails again if it is deployed again',
  ];
  return remarks.filter((remark) => typeof remark === 'string');
}

/** A controller's retries are many refusals of few pods. */
function refusalsOf({ requests, refusedAlready, pods, shortfall }: Finding): string {
  const missing = pods - (requests - refusedAlready);
  const isRetried = !shortfall && missing > 0 && missing < refusedAlready;
  return `${isRetried ? `${plural(missing, 'pod')} ` : ''}refused ${plural(refusedAlready, 'time')} already`;
}

/** A finding in one paragraph, for formats that have only a message. */
export function descriptionOf(finding: Finding): string {
  const { namespace, workload, status, brokenToday, action } = finding;
  const contacts = contactsOf(finding);
  const facts = [
    action === 'deny' ? status : `${status}, ${action} only`,
    ...(brokenToday ? ['refused today, not by the change'] : []),
    ...remarksOf(finding),
    ...(contacts.length > 0 ? [`ask ${contacts.join(' and ')}`] : []),
  ];
  return `${namespace ? `${namespace}/` : ''}${workload} (${facts.join('; ')}): ${detailsOf(finding).join('; ')}`;
}

/** A namespace's name, with its cluster where there are several. */
export const placeName = ({ coverage }: Pick<Report, 'coverage'>, cluster: string, namespace: string): string =>
  `${coverage.clusters.length > 1 ? `${cluster}/` : ''}${namespace || '(cluster)'}`;

/** A state in words, as a heading for the namespaces that are in it. */
export function stateTitle(state: State, { kind }: ScenarioReport): string {
  if (state !== 'ready') return STATE_TITLES[state];
  return { levels: 'ready', change: 'ready under this scenario', 'as-is': 'judged' }[kind];
}

const STATE_TITLES: Record<Exclude<State, 'ready'>, string> = {
  blocked: 'blocked',
  'one-offs': 'only one-offs fail',
  unknown: 'unknown',
  enforcing: 'already enforcing',
  untouched: 'not covered',
  deleted: 'deleted',
};

/** The states that say something of a change, in the order to show them. */
export const SHOWN_STATES = ['ready', 'enforcing', 'one-offs', 'blocked', 'unknown'] as const;

/** A scenario's outcome, to follow its name. It is good news only if nothing is missing. */
export function headlineOf(
  { name, kind, replay, newlyDenied, newlyAllowed, unknown, states }: ScenarioReport,
  report: Report,
): string {
  if (replay === 'unfinished') return 'no answer yet, as its replay has not finished';
  const { coverage, findings, untested } = report;
  const failing = findings.filter((it) => it.scenario === name && it.status === 'failing' && !it.brokenToday);
  const workloads = new Set(failing.map(({ cluster, namespace, workload }) => `${cluster}/${namespace}/${workload}`));
  const idle = untested.filter(({ scenario }) => scenario === name).length;
  const noun = failing.every((it) => POD_KINDS.test(it.workload) || isOperated(it)) ? 'workload' : 'object';
  // Any other refusal makes a finding.
  const refused = findings.some(({ scenario }) => scenario === name) ? 'request' : 'dry run';
  const total = report.namespaces.length - states.deleted;
  const parts = [
    workloads.size > 0 &&
      `${plural(workloads.size, noun)} would break${states.blocked > 0 ? ` in ${grouped(states.blocked)} of ${plural(total, 'namespace')}` : ''}`,
    newlyDenied > 0 && `${plural(newlyDenied, refused)} newly refused`,
    // Trying Baseline on a namespace that enforces Restricted proposes no loosening.
    newlyAllowed > 0 && kind !== 'levels' && `${plural(newlyAllowed, 'request')} newly allowed`,
    unknown > 0 && `${plural(unknown, 'request')} unknown`,
    idle > 0 && `${plural(idle, 'rule')} untested`,
    replay === 'behind' && 'the latest writes are not judged yet',
  ].filter(Boolean);
  if (parts.length > 0) return parts.join(', ');
  return coverage.blindSpots.length + states.unknown > 0
    ? 'no new refusal seen, but mind the blind spots'
    : 'nothing new would be refused';
}

export function blockersTitle({ scenario, findings, shownBefore }: Blockers): string {
  const rest = shownBefore > 0 ? `, besides the ${grouped(shownBefore)} above` : '';
  return `Would break under ${scenario.name}${rest}: ${grouped(findings.length)}`;
}

export function fidelityTitle({ compared, agreed, disagreed, races, unknown }: Fidelity): string {
  if (compared + unknown === 0) return 'no recorded outcome to compare with';
  return [
    `the model agrees with the server on ${grouped(agreed)} of ${plural(compared, 'request')}`,
    disagreed > 0 && plural(disagreed, 'disagreement'),
    races > 0 && `${plural(races, 'request')} in a quota race`,
    unknown > 0 && `${grouped(unknown)} more unknown`,
  ]
    .filter(Boolean)
    .join('; ');
}
