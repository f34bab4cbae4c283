import { isEmpty } from './json.ts';
import type { PodSpec } from './pod.ts';
import { parseQuantity } from './quantity.ts';

export type QosClass = 'BestEffort' | 'Burstable' | 'Guaranteed';

/** Only CPU and memory count. Pod-level resources, when set, stand in for those of the containers. */
export function qosClassOf(spec: PodSpec): QosClass {
  const isPodLevel = !isEmpty(spec.resources?.requests) || !isEmpty(spec.resources?.limits);
  const holders = isPodLevel ? [spec] : [...(spec.containers ?? []), ...(spec.initContainers ?? [])];
  const pairs = holders.flatMap(({ resources }) =>
    ['cpu', 'memory'].map((name) => ({
      request: parseQuantity(resources?.requests?.[name] ?? 0).nanos,
      limit: parseQuantity(resources?.limits?.[name] ?? 0).nanos,
    })),
  );
  if (pairs.every(({ request, limit }) => request <= 0n && limit <= 0n)) return 'BestEffort';
  return pairs.every(({ request, limit }) => limit > 0n && request === limit) ? 'Guaranteed' : 'Burstable';
}
