import { Quantity } from '../../kube/quantity.ts';
import { rememberingFrozen } from '../../kube/remember.ts';
import type { KubeObject, ResourceId } from '../../kube/types.ts';
import { CLAIMS, DEVICE_CLAIMS, SERVICES } from './object-charges.ts';
import { PODS } from './pod-charge.ts';

/** By the names that a quota uses: `requests.cpu`, `count/pods`. */
export type Amounts = Map<string, Quantity>;

/** The scopes that an object is in, each with its values: `{BestEffort: [], PriorityClass: ['high']}`. */
export type Scopes = Readonly<Record<string, readonly string[]>>;

/** What one object takes from a quota. */
export interface Charge {
  readonly amounts: ReadonlyMap<string, Quantity>;
  readonly scopes: Scopes;
  /** Set when the object has no body, so that only its count is known. */
  readonly isPartial?: true;
}

/** How a resource is charged beyond its count. */
export interface Meter {
  measures(name: string): boolean;
  /** Adds to the counts that `amounts` already holds, and returns the object's scopes. */
  charge(object: KubeObject, amounts: Amounts): Scopes;
  /** The scopes that can hold such an object. A quota with any other never matches. */
  readonly scopeNames: readonly string[];
}

const METERS = new Map<ResourceId, Meter>([
  ['pods', PODS],
  ['services', SERVICES],
  ['persistentvolumeclaims', CLAIMS],
  ['resourceclaims.resource.k8s.io', DEVICE_CLAIMS],
]);

/** These may be counted under their bare name too. */
const BARE_COUNTS = new Set(
  'pods services persistentvolumeclaims configmaps secrets replicationcontrollers resourcequotas'.split(' '),
);

export const ONE = Quantity.of(1);

export const meterOf = (resource: ResourceId): Meter | undefined => METERS.get(resource);

export const isCountOf = (resource: ResourceId, name: string): boolean =>
  name === `count/${resource}` || (name === resource && BARE_COUNTS.has(resource));

/** Whether objects of this resource are charged to a quota's entry of this name. */
export function isChargedTo(resource: ResourceId, name: string): boolean {
  return isCountOf(resource, name) || (METERS.get(resource)?.measures(name) ?? false);
}

/** Every scenario, and then its ledger, asks about the same few objects in a row. */
const recent: { object: KubeObject; charge: Charge }[] = [];
const RECENT = 4;

const chargeOfPod = rememberingFrozen((pod: KubeObject) => measure('pods', pod));

export function chargeOf(resource: ResourceId, object: KubeObject | undefined): Charge {
  if (!object || !METERS.has(resource)) return measure(resource, undefined);
  const known = recent.find((entry) => entry.object === object)?.charge;
  if (known) return known;
  const charge = resource === 'pods' ? chargeOfPod(object) : measure(resource, object);
  if (recent.push({ object, charge }) > RECENT) recent.shift();
  return charge;
}

function measure(resource: ResourceId, object: KubeObject | undefined): Charge {
  const amounts: Amounts = new Map([[`count/${resource}`, ONE]]);
  if (BARE_COUNTS.has(resource)) amounts.set(resource, ONE);
  const meter = METERS.get(resource);
  if (!meter) return { amounts, scopes: {} };
  return object ? { amounts, scopes: meter.charge(object, amounts) } : { amounts, scopes: {}, isPartial: true };
}

export function isSameCharge(a: Charge, b: Charge): boolean {
  if (a.amounts.size !== b.amounts.size || JSON.stringify(a.scopes) !== JSON.stringify(b.scopes)) return false;
  return [...a.amounts].every(([name, amount]) => b.amounts.get(name)?.nanos === amount.nanos);
}
