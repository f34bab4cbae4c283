import { isObject } from '../../kube/json.ts';
import type { Pod } from '../../kube/pod.ts';
import type { Quantity } from '../../kube/quantity.ts';
import type { KubeObject, ResourceId, Target } from '../../kube/types.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes } from '../plugin.ts';
import { type Charge, chargeOf, meterOf } from './charge.ts';
import { isTerminating } from './pod-charge.ts';
import type { Usage } from './usage.ts';

/** The server keeps no count of these. */
const UNCOUNTED = /^(bindings|events(\.events\.k8s\.io)?|.*\.(authentication|authorization)\.k8s\.io)$/;

/** Whether a request of this kind can add to what is charged. */
export function canCharge({ operation, subresource }: Target, resource: ResourceId): boolean {
  if (operation === 'CREATE')
    return !subresource && resource !== 'namespaces' && (resource.includes('.rbac.') || !UNCOUNTED.test(resource));
  return operation === 'UPDATE' && meterOf(resource) !== undefined && (!subresource || subresource === 'resize');
}

/** What a request asks of a quota. */
export interface Demand {
  readonly object: KubeObject | undefined;
  readonly charge: Charge;
  /** For an update: what the object was charged until now. */
  readonly previous?: Charge;
}

/** Undefined for an update that quota does not look at. */
export function demandOf(request: Attributes, resource: ResourceId, usage: Usage): Demand | undefined {
  if (request.operation === 'CREATE') {
    const object = meterOf(resource) && (request.storedLikeness ?? ifKnown(() => request.object()));
    return { object, charge: chargeOf(resource, object) };
  }
  const copies = usage.copies();
  const isPlainPodUpdate = resource === 'pods' && !request.subresource;
  const patch = request.patch();
  const touched = isPlainPodUpdate ? /activeDeadlineSeconds/ : /"spec"|"\/spec|storage-class/;
  if ((isObject(patch) || Array.isArray(patch)) && !touched.test(JSON.stringify(patch))) return undefined;
  const object = copies?.after ?? request.object();
  // A deadline can be set and never unset. It moves the pod to another scope, and nothing else in an update counts.
  if (isPlainPodUpdate && !isTerminating(object as Pod)) return undefined;
  const old = copies?.before ?? request.oldObject();
  if (isPlainPodUpdate && isTerminating(old as Pod)) return undefined;
  return { object, charge: chargeOf(resource, object), previous: chargeOf(resource, old) };
}

/** The amounts by which a charge exceeds an earlier one, or its own that are not zero. */
export function increase(charge: Charge, previous?: Charge): Map<string, Quantity> {
  const more = new Map<string, Quantity>();
  for (const [name, amount] of charge.amounts) {
    const held = previous?.amounts.get(name);
    const added = held ? amount.sub(held) : amount;
    if (added.nanos > 0n) more.set(name, added);
  }
  return more;
}
