import type { KubeObject } from '../kube/types.ts';
import type { Scenario } from '../processors/scenario/scenario.ts';
import { groupBy, sum } from './collections.ts';
import { replayOf, type Survey } from './survey.ts';
import type { UntestedRule } from './types.ts';

type Manifest = KubeObject & { spec?: { policyName?: string }; webhooks?: { name: string }[] };

/** The scenarios' policies and webhooks that judged neither a request nor a workload's next pod. */
export function untestedOf({ tried, places }: Survey): UntestedRule[] {
  return tried.flatMap((it) => {
    const { name: scenario } = it.scenario;
    const rules = rulesOf(it.scenario);
    if (rules.length === 0 || replayOf(it) === 'unfinished') return [];
    const exercised = groupBy(
      places.flatMap(({ summaries }) => summaries.get(scenario)?.exercised ?? []),
      ({ rule }) => rule,
    );
    return rules.flatMap(({ kind, name }) => {
      const counts = exercised.get(name) ?? [];
      const isTested = counts.some(({ evaluated, workloads }) => evaluated + workloads > 0);
      return isTested ? [] : [{ scenario, kind, name, unknown: sum(counts, ({ unknown }) => unknown) }];
    });
  });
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
