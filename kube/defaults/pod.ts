import { containerTotals, isPodLevelResource } from '../container-totals.ts';
import { isEmpty } from '../json.ts';
import type { Pod, PodSpec } from '../pod.ts';
import { firstOfEach, type ResourceList } from './fields.ts';

/** The defaults that a pod gets and a template does not. */
export function defaultPod({ spec }: Pod): void {
  spec.enableServiceLinks ??= true;
  for (const { resources, ports = [] } of [...(spec.containers ?? []), ...(spec.initContainers ?? [])]) {
    if (resources?.limits) resources.requests = firstOfEach(resources.requests, resources.limits);
    if (spec.hostNetwork) for (const port of ports) port.hostPort ||= port.containerPort;
  }
  defaultPodLevelResources(spec);
}

/** Huge pages are limited to what the containers may use. Once there is a limit, requests follow the containers too. */
function defaultPodLevelResources(spec: PodSpec): void {
  const { resources } = spec;
  if (!resources || (isEmpty(resources.limits) && isEmpty(resources.requests))) return;
  const totals = (side: 'limits' | 'requests', isWanted: (name: string) => boolean): ResourceList => {
    const amounts = [...containerTotals(spec, (container) => container.resources?.[side])];
    return Object.fromEntries(amounts.filter(([name]) => isWanted(name)).map(([name, sum]) => [name, String(sum)]));
  };
  const hugePages = totals('limits', (name) => name.startsWith('hugepages-') && !resources.requests?.[name]);
  const limits = firstOfEach(resources.limits, hugePages);
  if (!limits) return;
  resources.limits = limits;
  resources.requests = firstOfEach(
    resources.requests,
    totals('requests', (name) => name === 'cpu' || name === 'memory'),
    Object.fromEntries(Object.entries(limits).filter(([name]) => isPodLevelResource(name))),
  );
}
