import { partsOfId } from '../../processors/findings/finding.ts';
import { groupBy } from '../collections.ts';
import { checkOneCluster } from '../one-cluster.ts';
import { currentFindings } from '../triage.ts';
import type { Finding, NamespaceReport, Report, State } from '../types.ts';
import { descriptionOf, stateTitle } from '../wording.ts';
import { render as asJson } from './json.ts';

const SOURCE = 'kube-whatif';

type Outcome = 'pass' | 'fail' | 'warn' | 'error' | 'skip';

interface Result extends Record<string, unknown> {
  readonly result: Outcome;
}

/** A namespace that is blocked has its findings for results. */
const OUTCOMES: Partial<Record<State, Outcome>> = {
  ready: 'pass',
  enforcing: 'pass',
  unknown: 'error',
  untouched: 'skip',
};

export const render = (report: Report): string => renderAs(report, 'wgpolicyk8s.io/v1alpha2', 'PolicyReport');

/** A List to apply: a report in each namespace, and one of the cluster's for its own objects and the blind spots. */
export function renderAs(report: Report, apiVersion: string, kind: string): string {
  checkOneCluster(report.coverage.clusters.map(({ name }) => name));
  const byNamespace = groupBy(currentFindings(report), ({ namespace }) => namespace);
  const objectOf = (namespace: string, others: readonly Result[]) => {
    const results = [...others, ...(byNamespace.get(namespace) ?? []).map(resultOf)];
    const summary = { pass: 0, fail: 0, warn: 0, error: 0, skip: 0 };
    for (const { result } of results) summary[result]++;
    const metadata = {
      name: SOURCE,
      namespace: namespace || undefined,
      labels: { 'app.kubernetes.io/managed-by': SOURCE },
    };
    return { apiVersion, kind: namespace ? kind : `Cluster${kind}`, metadata, summary, results };
  };
  const spots = report.coverage.blindSpots.map(
    ({ kind: rule, text: message }): Result => ({
      source: SOURCE,
      policy: 'blind-spots',
      rule,
      result: 'warn',
      message,
    }),
  );
  const namespaced = report.namespaces
    .filter(({ deleted }) => !deleted)
    .map((it) => objectOf(it.name, standingsOf(it, report)));
  return asJson({ apiVersion: 'v1', kind: 'List', items: [objectOf('', spots), ...namespaced] });
}

function standingsOf({ name, scenarios }: NamespaceReport, report: Report): Result[] {
  return report.scenarios.flatMap((scenario) => {
    const { state = 'unknown' } = scenarios[scenario.name] ?? {};
    const result = OUTCOMES[state];
    const resources = [{ apiVersion: 'v1', kind: 'Namespace', name }];
    const message = stateTitle(state, scenario);
    return result ? [{ source: SOURCE, policy: scenario.name, rule: 'readiness', result, message, resources }] : [];
  });
}

function resultOf(finding: Finding): Result {
  const { scenario, plugin, namespace, workload, action, status, brokenToday, author, injectedBy, lastSeen } = finding;
  const { kind, name } = partsOfId(workload);
  return {
    source: SOURCE,
    policy: scenario,
    rule: plugin,
    result: action === 'deny' && !brokenToday ? 'fail' : 'warn',
    message: descriptionOf(finding),
    resources: [{ kind, name, namespace: namespace || undefined }],
    timestamp: lastSeen && { seconds: Math.floor(Date.parse(lastSeen) / 1000), nanos: 0 },
    properties: { status, author, injectedBy },
  };
}
