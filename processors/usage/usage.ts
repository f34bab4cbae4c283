import { ifKnown } from '../../admission/missing-evidence.ts';
import type { Attributes, Cluster } from '../../admission/plugin.ts';
import { isCountOf } from '../../admission/quota/charge.ts';
import type { Usage } from '../../admission/quota/usage.ts';
import type { Pod } from '../../kube/pod.ts';
import { UNIT } from '../../kube/quantity.ts';
import { resourceId } from '../../kube/resources.ts';
import { missingPods } from '../findings/missing-pods.ts';
import type { ClusterState, Space } from '../state/cluster-state.ts';
import { patched } from '../state/entry.ts';
import { isRefusedEitherWay } from './doubts.ts';
import { Ledger } from './ledger.ts';

const BORN = 'born-in-log';

/** Notes that the log shows a namespace being created, and so all that is in it. */
export const markBorn = (space: Space): void => void space.sections.set(BORN, true);

export const isFullyKnown = (space: Space, state: ClusterState): boolean =>
  state.dumped.size > 0 || space.sections.has(BORN);

/** The pod that only the scenario has, and whose place a create takes: it is the controller's next try at the same pod. */
export function phantomReplacedBy(
  ledger: Ledger,
  request: Attributes,
  wasRefused: boolean,
  state: ClusterState,
): string | undefined {
  if (ledger.resource !== 'pods' || ledger.phantoms.size === 0) return undefined;
  const pod = ifKnown(() => request.object<Pod>());
  const { slot, count } = missingPods(pod, request.name || request.id, request.namespace, state);
  const names = ledger.phantoms.get(slot) ?? [];
  return wasRefused && names.length < count ? undefined : names[0];
}

/** What ResourceQuota is told of a scenario's ledger. */
export function usageOf(request: Attributes, scenario: string, cluster: Cluster, state: ClusterState): Usage {
  const space = state.touch(request.namespace);
  const resource = resourceId(request);
  const ledger = new Ledger(state, space, resource, scenario);
  return {
    drift: ledger.drift,
    used(name, isIn) {
      // The quotas themselves are counted, and the scenario's are not in the state.
      const quotas = (of: Cluster) =>
        BigInt(resource === 'resourcequotas' ? of.list(resource, space.name, 'seen').length : 0) * UNIT;
      const { totals, doubts } = ledger;
      const except =
        request.operation === 'CREATE' ? (phantomReplacedBy(ledger, request, true, state) ?? request.name) : undefined;
      const nanos = totals.sum(name, isIn, except) + quotas(cluster) - quotas(cluster.real);
      return {
        nanos,
        doubted: doubts ? totals.sum(name, (scopes, isDoubted) => isDoubted && isIn(scopes), except) : 0n,
        isComplete:
          isFullyKnown(space, state) &&
          !doubts?.mayLackSome &&
          (totals.partial === 0 || (isCountOf(resource, name) && isIn({}))),
      };
    },
    isRefusedEitherWay: (...args) => request.operation === 'CREATE' && isRefusedEitherWay(ledger.openDoubts(), ...args),
    copies() {
      const before = ledger.copy(request.name);
      const patch = request.patch();
      return before ? { before, after: patch === undefined ? request.object() : patched(before, patch) } : undefined;
    },
  };
}
