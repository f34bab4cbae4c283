import type { Pod } from '../../kube/pod.ts';
import { resourceOf } from '../../kube/resources.ts';
import type { ClusterState } from '../state/cluster-state.ts';
import { objectOf } from '../state/entry.ts';
import type { Owner } from '../state/kin.ts';
import { ownershipOf } from './attribution.ts';
import { controllerOf } from './workloads.ts';

/** The pods that a refused create was one try at. Tries with the same `slot` are retries. */
export interface MissingPods {
  readonly slot: string;
  readonly count: number;
}

interface Controller {
  spec?: { replicas?: number; parallelism?: number };
}

/** @param id Tells apart the creates of bare pods with generated names, which nothing retries. */
export function missingPods(pod: Pod | undefined, id: string, namespace: string, state: ClusterState): MissingPods {
  const owner = controllerOf(pod?.metadata);
  const { name, generateName } = pod?.metadata ?? {};
  if (!owner || owner.kind === 'StatefulSet' || !generateName)
    return { slot: (generateName && !owner ? id : name) ?? id, count: 1 };
  const slot = `${owner.kind}/${owner.name}`;
  // A DaemonSet's pod names its node in its affinity.
  if (owner.kind === 'DaemonSet') return { slot: slot + JSON.stringify(pod?.spec?.affinity?.nodeAffinity), count: 1 };
  return { slot, count: Math.max(1, podsWanted(owner, namespace, state) ?? 1) };
}

/** How many more pods a controller wants than it really has, where its spec says. */
export function podsWanted(owner: Owner, namespace: string, state: ClusterState): number | undefined {
  const { spec } = objectOf<Controller>(state.entry(resourceOf(owner), namespace, owner.name)) ?? {};
  const wanted = spec?.replicas ?? spec?.parallelism;
  return wanted && wanted - (ownershipOf(state.touch(namespace)).pods.get(`${owner.kind}/${owner.name}`) ?? 0);
}
