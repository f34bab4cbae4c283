import { containerTotals } from '../../../kube/container-totals.ts';
import { getOwn } from '../../../kube/json.ts';
import type { PodSpec } from '../../../kube/pod.ts';
import { parseQuantity, type Quantity } from '../../../kube/quantity.ts';

export type ResourceList = Readonly<Record<string, string>>;

export function amountOf(list: ResourceList | undefined, name: string): Quantity | undefined {
  const text = getOwn(list, name);
  return text === undefined ? undefined : parseQuantity(text);
}

/** The same names with the same amounts, however they are spelt. */
export function isSameList(a: ResourceList | undefined, b: ResourceList | undefined): boolean {
  return Object.keys({ ...a, ...b }).every((name) => amountOf(a, name)?.nanos === amountOf(b, name)?.nanos);
}

/** A pod's requests or limits without its overhead. Its own CPU and memory stand in for its containers' totals. */
export function podTotals(spec: PodSpec, side: 'requests' | 'limits'): Map<string, Quantity> {
  const totals = containerTotals(spec, ({ resources }) => resources?.[side]);
  for (const name of ['cpu', 'memory']) {
    const own = amountOf(spec.resources?.[side], name);
    if (own) totals.set(name, own);
  }
  return totals;
}

/** A resource that a device plugin or an operator advertises, such as `nvidia.com/gpu`. */
export function isExtendedResource(name: string): boolean {
  return name.includes('/') && !name.includes('kubernetes.io/') && !name.startsWith('requests.');
}
