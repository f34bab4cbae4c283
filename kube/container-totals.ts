import type { Container, PodSpec } from './pod.ts';
import { parseQuantity, type Quantity } from './quantity.ts';

type Amounts = Map<string, Quantity>;

/**
 * What a pod's containers need together: the regular ones and the sidecars, or the peak during initialisation if that
 * is more. Pod-level resources and overhead are left out. `listOf` picks a container's requests or limits.
 */
export function containerTotals(
  spec: PodSpec,
  listOf: (container: Container) => Readonly<Record<string, string>> | undefined,
): Amounts {
  const add = (sum: Amounts, amounts: Iterable<[string, Quantity]>): Amounts => {
    for (const [name, amount] of amounts) sum.set(name, sum.get(name)?.add(amount) ?? amount);
    return sum;
  };
  const raise = (peak: Amounts, amounts: Amounts): Amounts => {
    for (const [name, amount] of amounts) if ((peak.get(name)?.compare(amount) ?? -1) < 0) peak.set(name, amount);
    return peak;
  };
  const amountsOf = (container: Container): Amounts =>
    new Map(Object.entries(listOf(container) ?? {}).map(([name, text]) => [name, parseQuantity(text)]));

  const total: Amounts = new Map();
  const sidecars: Amounts = new Map();
  const initPeak: Amounts = new Map();
  for (const container of spec.containers ?? []) add(total, amountsOf(container));
  for (const container of spec.initContainers ?? []) {
    const own = amountsOf(container);
    const isSidecar = container.restartPolicy === 'Always';
    if (isSidecar) add(total, own);
    raise(initPeak, isSidecar ? add(sidecars, own) : add(own, sidecars));
  }
  return raise(total, initPeak);
}

/** Whether `spec.resources` may name this resource. */
export function isPodLevelResource(name: string): boolean {
  return name === 'cpu' || name === 'memory' || name.startsWith('hugepages-');
}
