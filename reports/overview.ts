// Imports nothing of Node's, so the HTML file works out in the browser what the service sends.
import { isBlocking, isOpen } from '../processors/findings/finding.ts';
import { groupBy, placeKey, unique } from './collections.ts';
import type { Finding, NamespaceReport, Report, State } from './types.ts';
import { contactsOf } from './wording.ts';

const MOST_NAMED = 2;

/** The report without its findings, which are most of its size. */
export interface Overview extends Pick<Report, 'coverage' | 'scenarios' | 'untested' | 'fidelity'> {
  readonly namespaces: readonly NamespaceRow[];
  /** Those of cluster-scoped objects, which belong to no row. */
  readonly clusterFindings: readonly Finding[];
}

export interface NamespaceRow extends Pick<NamespaceReport, 'cluster' | 'name' | 'enforce' | 'safeLevel'> {
  /** Without those of Kubernetes itself. */
  readonly labels?: Readonly<Record<string, string>>;
  /** By scenario name. */
  readonly scenarios: Readonly<Record<string, Outlook>>;
}

export interface Outlook {
  readonly state: State;
  readonly newlyDenied: number;
  /** How many workloads the change would refuse, and the first few, those that exist before one-offs. */
  readonly blocking?: number;
  readonly workloads?: readonly string[];
  readonly contacts?: readonly string[];
  /** How many workloads the real cluster refuses as it is. */
  readonly brokenToday?: number;
  /** How many draw a policy's Warn or Audit result. */
  readonly advised?: number;
}

export function overviewOf(report: Report): Overview {
  const { coverage, scenarios, untested, fidelity, findings, advisories } = report;
  const open = groupBy(
    [...findings.filter(isOpen), ...advisories.filter(({ status }) => status === 'failing')],
    ({ cluster, namespace }) => placeKey(cluster, namespace),
  );
  const namespaces = report.namespaces.map((it) => rowOf(it, open.get(placeKey(it.cluster, it.name)) ?? []));
  const clusterFindings = [...findings, ...advisories].filter(({ namespace }) => namespace === '');
  return { coverage, scenarios, untested, fidelity, namespaces, clusterFindings };
}

function rowOf(namespace: NamespaceReport, open: readonly Finding[]): NamespaceRow {
  const { cluster, name, enforce, safeLevel } = namespace;
  const own = Object.entries(namespace.labels ?? {}).filter(([key]) => !/^(pod-security\.)?kubernetes\.io\//.test(key));
  const outlooks = Object.entries(namespace.scenarios).map(([scenario, { state, newlyDenied }]) => [
    scenario,
    { state, newlyDenied, ...obstaclesOf(open.filter((it) => it.scenario === scenario)) },
  ]);
  const labels = own.length > 0 ? Object.fromEntries(own) : undefined;
  return { cluster, name, enforce, safeLevel, labels, scenarios: Object.fromEntries(outlooks) };
}

function obstaclesOf(open: readonly Finding[]): Partial<Outlook> {
  const blocking = open
    .filter(isBlocking)
    .sort((a, b) => Number(a.status !== 'failing') - Number(b.status !== 'failing'));
  const workloads = unique(blocking.map(({ workload }) => workload));
  const count = (some: Finding[]) => unique(some.map(({ workload }) => workload)).length || undefined;
  const asides = {
    brokenToday: count(open.filter((it) => isOpen(it) && it.brokenToday && it.status === 'failing')),
    advised: count(open.filter((it) => !isOpen(it))),
  };
  if (workloads.length === 0) return asides;
  const contacts = unique(blocking.flatMap(contactsOf));
  return { blocking: workloads.length, workloads: workloads.slice(0, MOST_NAMED), contacts, ...asides };
}
