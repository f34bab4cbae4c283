import type { Reason } from '../../admission/plugin.ts';
import { valueAt } from '../../kube/paths.ts';
import { CONTAINER_LISTS, type Pod } from '../../kube/pod.ts';
import type { KubeObject } from '../../kube/types.ts';
import { masked, type Path, pathText } from './masked.ts';
import type { Cause } from './types.ts';

/** The field of a `securityContext` that each Pod Security check reads. */
const SECURITY_FIELDS = new Map(
  Object.entries({
    allowPrivilegeEscalation: 'allowPrivilegeEscalation',
    appArmorProfile: 'appArmorProfile',
    capabilities_baseline: 'capabilities',
    capabilities_restricted: 'capabilities',
    privileged: 'privileged',
    procMount: 'procMount',
    procMount_restricted: 'procMount',
    runAsNonRoot: 'runAsNonRoot',
    runAsUser: 'runAsUser',
    seLinuxOptions: 'seLinuxOptions',
    seccompProfile_baseline: 'seccompProfile',
    seccompProfile_restricted: 'seccompProfile',
    sysctls: 'sysctls',
    windowsHostProcess: 'windowsOptions',
  }),
);

const CONTAINER_FIELDS = new Map([
  ['hostPorts', ['ports']],
  ['hostProbesAndHostLifecycle', ['livenessProbe', 'readinessProbe', 'startupProbe', 'lifecycle']],
]);

/** A reason with the fields that it is about: those that a Pod Security check names, or that an expression reads. */
export function causeOf(reason: Reason, object: KubeObject | undefined, isPodSecurity: boolean): Cause {
  const paths = !object ? [] : isPodSecurity ? podPaths(reason, object as Pod) : expressionPaths(reason.expression);
  const fields = paths.map((path) => ({
    path: pathText(path),
    value: masked(valueAt(object, path.map(String)), path),
  }));
  return { ...reason, fields };
}

function podPaths({ rule = '', detail = '' }: Reason, pod: Pod): Path[] {
  const isSet = (path: Path) => Boolean(valueAt(pod, path.map(String)));
  const named = (list: (typeof CONTAINER_LISTS)[number] | 'volumes', noun: string): Path[] => {
    const lists = [...detail.matchAll(new RegExp(`\\b${noun}s? ("[^"]*"(?:, "[^"]*")*)`, 'g'))].map(
      ([, names]) => names,
    );
    return (pod.spec?.[list] ?? []).flatMap(({ name }, n) =>
      lists.some((names) => names?.includes(`"${name}"`)) ? [['spec', list, n]] : [],
    );
  };
  const containers = CONTAINER_LISTS.flatMap((list) => named(list, 'container'));
  const field = SECURITY_FIELDS.get(rule);
  if (field) {
    const isPodWide = /(^|; )pod (must|and|set)/.test(detail) || rule === 'sysctls';
    const annotations = Object.keys(pod.metadata?.annotations ?? {}).filter(
      (key) => detail.includes(`${key}"`) || detail.includes(`${key}=`),
    );
    return [
      ...[...(isPodWide ? [['spec']] : []), ...containers].map((path) => [...path, 'securityContext', field]),
      ...annotations.map((key) => ['metadata', 'annotations', key]),
    ];
  }
  if (rule === 'hostNamespaces') return ['hostNetwork', 'hostPID', 'hostIPC'].map((key) => ['spec', key]).filter(isSet);
  const inContainers = containers.flatMap((path) => (CONTAINER_FIELDS.get(rule) ?? []).map((key) => [...path, key]));
  return [...inContainers.filter(isSet), ...named('volumes', 'volume')];
}

/** The chains of fields that start at `object`, short of any call, and none that another leads through. */
function expressionPaths(expression = ''): Path[] {
  const chains = [...expression.matchAll(/(?<![\w.])object((?:\.\??\w+\b(?!\())+)/g)].map(([, chain = '']) =>
    chain.replaceAll('?', ''),
  );
  return [...new Set(chains)]
    .filter((chain) => !chains.some((other) => other.startsWith(`${chain}.`)))
    .map((chain) => chain.slice(1).split('.'));
}
