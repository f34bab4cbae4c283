import { ifKnown } from '../../admission/missing-evidence.ts';
import { holdsPod } from '../../kube/pod.ts';
import { BUILT_IN_RESOURCES, resourceId } from '../../kube/resources.ts';
import type { ResourceId, Target } from '../../kube/types.ts';
import type { DumpedObject } from '../../store/inputs.ts';
import { setsOnlyLevels } from '../scenario/scenario.ts';
import { SIZED } from '../usage/ledgers.ts';
import type { Trial } from './trial.ts';

export const EXTENSIONS_GROUP = 'admissionregistration.k8s.io';

const POLICIES = ['validating', 'mutating'].map((kind) => `${kind}admissionpolicies.${EXTENSIONS_GROUP}`);
const WEBHOOKS = ['validating', 'mutating'].map((kind) => `${kind}webhookconfigurations.${EXTENSIONS_GROUP}`);

/**
 * What policies and webhooks need kept, which replay would otherwise skip. One that turns up in the log may need
 * something from before its time, so then the replay starts again with more.
 */
export interface Needs {
  readonly everyResource: boolean;
  /** Resources that every worker keeps for every namespace. */
  readonly params: readonly ResourceId[];
  readonly managedFields: boolean;
  /** Objects that were there when the log began, as only later writes show. */
  readonly elders: readonly DumpedObject[];
}

export const NO_NEEDS: Needs = { everyResource: false, params: [], managedFields: false, elders: [] };

export function mergeNeeds(all: readonly Needs[]): Needs {
  const elders = all.flatMap((needs) => needs.elders);
  return {
    everyResource: all.some((needs) => needs.everyResource),
    params: [...new Set(all.flatMap((needs) => needs.params))].sort(),
    managedFields: all.some((needs) => needs.managedFields),
    elders: [...new Map(elders.map((elder) => [`${elder.resource} ${elder.namespace} ${elder.name}`, elder])).values()],
  };
}

/** What the trials need of the cluster as it is now. */
export function needsOf(trials: readonly Trial[]): Needs {
  return mergeNeeds(
    trials.map(({ scenario, chain, cluster }) => {
      const policies = POLICIES.flatMap((resource) => cluster.list(resource, '', 'seen'));
      const callsWebhooks = WEBHOOKS.some((resource) => cluster.isAltered(resource, ''));
      return {
        everyResource: policies.length > 0 || !setsOnlyLevels(scenario),
        params: chain.flatMap(({ proposed }) => ifKnown(() => proposed?.alsoReads?.(cluster)) ?? []),
        managedFields: callsWebhooks || JSON.stringify(policies).includes('managedFields'),
        elders: [],
      };
    }),
  );
}

/** Tells whether the state keeps the objects that a kind of request writes. A custom resource may own a workload. */
export function trackerOf(trials: readonly Trial[], needs: Needs, keepsHistory: boolean): (target: Target) => boolean {
  const read = new Set([
    'namespaces',
    ...(keepsHistory ? SIZED : []),
    ...trials.flatMap(({ chain }) => chain.flatMap(({ plugin }) => (plugin.ignoresPods ? [] : plugin.reads))),
  ]);
  return (target) => {
    const resource = resourceId(target);
    return needs.everyResource || holdsPod(target) || read.has(resource) || !BUILT_IN_RESOURCES.has(resource);
  };
}
