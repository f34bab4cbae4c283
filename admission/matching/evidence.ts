import type { ResourceId } from '../../kube/types.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Cluster } from '../plugin.ts';

/** Whether the inputs show every object of a resource there. Only then can a name be known to be absent. */
export const isWhollyKnown = (resource: ResourceId, namespace: string, cluster: Cluster) =>
  ifKnown(() => cluster.get(resource, namespace, '') === undefined) ?? false;

/** Whether the scenario removes or replaces a cluster-scoped object, which the inputs may never have shown. */
export function isDisplaced(resource: ResourceId, name: string, cluster: Cluster): boolean {
  const known = cluster.list(resource, '', 'seen').find(({ metadata }) => metadata?.name === name);
  return known ? cluster.isProposed(known) : cluster.isRemoved(resource, '', name);
}
