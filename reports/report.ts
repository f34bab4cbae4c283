import type { Level } from '../admission/pod-security/policy.ts';
import { type Finding, isOpen } from '../processors/findings/finding.ts';
import type { NamespaceSummary, ScenarioSummary } from '../processors/findings/namespace-summary.ts';
import { POD_SECURITY } from '../processors/findings/objection.ts';
import { setsOnlyLevels } from '../processors/scenario/scenario.ts';
import type { Filter } from '../store/queries.ts';
import { REAL } from '../store/results.ts';
import type { Store } from '../store/store.ts';

export interface NamespaceReport extends NamespaceSummary {
  readonly cluster: string;
  readonly name: string;
  readonly safeLevel: Level | 'unknown';
  readonly scenarios: Readonly<Record<string, ScenarioSummary>>;
}

export interface Report {
  readonly namespaces: readonly NamespaceReport[];
  readonly findings: readonly Finding[];
}

export function buildReport(store: Store, filter: Filter): Report {
  const { queries } = store;
  const pure = new Set(
    store.inputs
      .scenarios()
      .filter(setsOnlyLevels)
      .map(({ name }) => name),
  );
  const findings = queries.findings(filter).map(({ cluster, json }): Finding => ({ cluster, ...JSON.parse(json) }));
  const summaries = queries.summaries('scenario', filter);
  const namespaces = queries
    .summaries('namespace', { ...filter, scenarios: [REAL] })
    .map(({ cluster, namespace, json }) => {
      const isHere = (row: { cluster: string; namespace: string }) =>
        row.cluster === cluster && row.namespace === namespace;
      const scenarios: Record<string, ScenarioSummary> = Object.fromEntries(
        summaries.filter(isHere).map((row) => [row.scenario, JSON.parse(row.json)]),
      );
      const tests = Object.entries(scenarios).filter(([name, { level }]) => pure.has(name) && level);
      const open = findings.filter(
        (it) => isHere(it) && isOpen(it) && it.plugin === POD_SECURITY && pure.has(it.scenario),
      );
      const isBlind = tests.some(([, { unknown }]) =>
        unknown.some((it) => it.workloads > 0 || it.requests > it.dryRuns),
      );
      const triedRestricted = tests.some(([, { level }]) => level === 'restricted');
      const safeLevel = open.some((it) => it.failsBaseline !== false)
        ? 'privileged'
        : isBlind || tests.length === 0
          ? 'unknown'
          : triedRestricted && open.length === 0
            ? 'restricted'
            : 'baseline';
      return { cluster, name: namespace, ...(JSON.parse(json) as NamespaceSummary), safeLevel, scenarios } as const;
    });
  return { namespaces: namespaces.filter(({ name }) => name), findings };
}
