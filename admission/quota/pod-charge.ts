import type { PodAffinityTerm } from 'kubernetes-types/core/v1.js';
import { containerTotals, isPodLevelResource } from '../../kube/container-totals.ts';
import { isEmpty } from '../../kube/json.ts';
import { type Container, isFinished, type Pod, type PodSpec } from '../../kube/pod.ts';
import { qosClassOf } from '../../kube/qos.ts';
import { parseQuantity } from '../../kube/quantity.ts';
import type { Amounts, Meter } from './charge.ts';

type Side = 'requests' | 'limits';

const COMPUTE = /^(cpu|memory|ephemeral-storage)$/;
const MEASURED = /^((requests\.|limits\.)?(cpu|memory|ephemeral-storage)$|(requests\.)?hugepages-)/;

/** A resource such as `nvidia.com/gpu`. */
const isExtended = (name: string): boolean => name.includes('/') && !name.includes('kubernetes.io/');

export const PODS: Meter = {
  scopeNames: [
    'Terminating',
    'NotTerminating',
    'BestEffort',
    'NotBestEffort',
    'PriorityClass',
    'CrossNamespacePodAffinity',
  ],
  measures: (name) => MEASURED.test(name) || (name.startsWith('requests.') && isExtended(name)),

  charge(object, amounts) {
    const pod = object as Pod;
    const spec: PodSpec = pod.spec ?? { containers: [] };
    // `count/pods` counts every pod that is stored; all else, only those that may still run.
    if (isFinished(pod)) amounts.delete('pods');
    else {
      for (const [name, amount] of totalOf(pod, 'requests')) {
        const isNative = COMPUTE.test(name) || name.startsWith('hugepages-');
        if (isNative) amounts.set(name, amount);
        if (isNative || isExtended(name)) amounts.set(`requests.${name}`, amount);
      }
      for (const [name, amount] of totalOf(pod, 'limits'))
        if (COMPUTE.test(name)) amounts.set(`limits.${name}`, amount);
    }
    return {
      [isTerminating(pod) ? 'Terminating' : 'NotTerminating']: [],
      [qosClassOf(spec) === 'BestEffort' ? 'BestEffort' : 'NotBestEffort']: [],
      ...(spec.priorityClassName && { PriorityClass: [spec.priorityClassName] }),
      ...(reachesOtherNamespaces(spec) && { CrossNamespacePodAffinity: [] }),
    };
  },
};

/** In quota's words: whether it has a deadline. */
export const isTerminating = (pod: Pod): boolean => (pod.spec?.activeDeadlineSeconds ?? -1) >= 0;

function totalOf(pod: Pod, side: Side): Amounts {
  const { spec = { containers: [] } } = pod;
  const total = containerTotals(spec, (container) => heldBy(container, pod, side));
  for (const [name, text] of Object.entries(spec.resources?.[side] ?? {})) {
    if (isPodLevelResource(name)) total.set(name, parseQuantity(text));
  }
  for (const [name, text] of Object.entries(spec.overhead ?? {})) {
    const own = total.get(name);
    // Overhead raises a limit, but sets none.
    if (side === 'requests' || (own && !own.isZero()))
      total.set(name, own?.add(parseQuantity(text)) ?? parseQuantity(text));
  }
  return total;
}

/** While a resize is under way a container holds the larger of its old and new sizes; if it is infeasible, the old. */
function heldBy(container: Container, { status }: Pod, side: Side): Record<string, string> | undefined {
  const asked = container.resources?.[side];
  const isOurs = ({ name }: { name: string }) => name === container.name;
  const sidecars = container.restartPolicy === 'Always' ? status?.initContainerStatuses : undefined;
  const actual = status?.containerStatuses?.find(isOurs) ?? sidecars?.find(isOurs);
  if (!actual?.resources) return asked;
  const isInfeasible = status?.conditions?.some(
    ({ type, reason }) => type === 'PodResizePending' && reason === 'Infeasible',
  );
  const held: Record<string, string> = isInfeasible ? {} : { ...asked };
  for (const list of [actual.resources[side], side === 'requests' ? actual.allocatedResources : undefined]) {
    for (const [name, text] of Object.entries(list ?? {})) {
      if (parseQuantity(text).compare(parseQuantity(held[name] ?? -1)) > 0) held[name] = text;
    }
  }
  return held;
}

function reachesOtherNamespaces({ affinity }: PodSpec): boolean {
  const reaches = (term: PodAffinityTerm | undefined) => Boolean(term?.namespaces?.length || term?.namespaceSelector);
  return [affinity?.podAffinity, affinity?.podAntiAffinity].some(
    (rules) =>
      rules?.requiredDuringSchedulingIgnoredDuringExecution?.some(reaches) ||
      rules?.preferredDuringSchedulingIgnoredDuringExecution?.some(({ podAffinityTerm }) => reaches(podAffinityTerm)),
  );
}

/** A quota on one of these refuses every container that does not set it. */
export const REQUIRED_OF_CONTAINERS = ['requests.cpu', 'requests.memory', 'limits.cpu', 'limits.memory'];
const MUST_SPECIFY = /^(?:(requests|limits)\.)?(cpu|memory)$/;

/** For each of these quota entries that some containers leave unset, their names. */
export function unspecified({ spec }: Pod, names: readonly string[]): [name: string, containers: string[]][] {
  if (!spec || !isEmpty(spec.resources?.requests) || !isEmpty(spec.resources?.limits)) return [];
  const containers = [...(spec.containers ?? []), ...(spec.initContainers ?? [])];
  return names.flatMap((name) => {
    const [, side = 'requests', resource] = MUST_SPECIFY.exec(name) ?? [];
    const lacking = resource
      ? containers.filter(({ resources }) => resources?.[side as Side]?.[resource] === undefined)
      : [];
    return lacking.length > 0 ? [[name, lacking.map((container) => container.name).sort()]] : [];
  });
}
