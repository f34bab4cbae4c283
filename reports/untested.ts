import type { KubeObject } from '../kube/types.ts';
import type { ScenarioSummary } from '../processors/findings/namespace-summary.ts';
import type { Scenario } from '../processors/scenario/scenario.ts';
import type { Store } from '../store/store.ts';
import { groupBy, sum } from './collections.ts';
import type { UntestedRule } from './types.ts';

type Manifest = KubeObject & { spec?: { policyName?: string }; webhooks?: { name: string }[] };

export interface Testing {
  /** Its policies and webhooks that judged neither a request nor a workload's next pod, in any namespace. */
  readonly untested: readonly UntestedRule[];
  /** Set when it has some, and that is true of them all. */
  readonly isUntested: boolean;
}

export function testingOf({ queries }: Store, scenario: Scenario, cluster: string | undefined): Testing {
  const rules = rulesOf(scenario);
  const rows = rules.length > 0 ? queries.summaries('scenario', { scenarios: [scenario.name], cluster }) : [];
  if (rows.length === 0) return { untested: [], isUntested: false };
  const exercised = groupBy(
    rows.flatMap(({ json }) => (JSON.parse(json) as ScenarioSummary).exercised),
    ({ rule }) => rule,
  );
  const untested = rules.flatMap(({ kind, name }) => {
    const counts = exercised.get(name) ?? [];
    const isTested = counts.some(({ evaluated, workloads }) => evaluated + workloads > 0);
    return isTested ? [] : [{ scenario: scenario.name, kind, name, unknown: sum(counts, ({ unknown }) => unknown) }];
  });
  return { untested, isUntested: untested.length === rules.length };
}

/** A binding stands for its policy, which may be the cluster's own. */
function rulesOf({ manifests }: Scenario): Pick<UntestedRule, 'kind' | 'name'>[] {
  const rules = manifests.flatMap(({ object }) => {
    const { kind = '', metadata, spec, webhooks = [] }: Manifest = object;
    if (/^(Validating|Mutating)WebhookConfiguration$/.test(kind))
      return webhooks.map(({ name }) => ({ kind: kind.replace('Configuration', ''), name }));
    if (!/^(Validating|Mutating)AdmissionPolicy(Binding)?$/.test(kind)) return [];
    return [{ kind: kind.replace('Binding', ''), name: spec?.policyName ?? metadata?.name ?? '' }];
  });
  return [...new Map(rules.map((rule) => [`${rule.kind}/${rule.name}`, rule])).values()];
}
