import type * as core from 'kubernetes-types/core/v1.js';
import type { ObjectMeta } from 'kubernetes-types/meta/v1.js';
import { groupOf } from './resources.ts';
import type { KubeObject } from './types.ts';

// kubernetes-types stops at 1.30; these interfaces add the later fields that admission reads.

export interface Container extends core.Container {
  restartPolicyRules?: unknown[];
  /** Only on an ephemeral container. */
  targetContainerName?: string;
}

export interface Volume extends core.Volume {
  image?: { reference?: string; pullPolicy?: string };
}

export interface PodSecurityContext extends core.PodSecurityContext {
  seLinuxChangePolicy?: string;
  supplementalGroupsPolicy?: string;
}

export interface PodSpec extends core.PodSpec {
  containers: Container[];
  initContainers?: Container[];
  ephemeralContainers?: Container[];
  volumes?: Volume[];
  securityContext?: PodSecurityContext;
  resources?: core.ResourceRequirements;
  hostnameOverride?: string;
}

export interface PodStatus extends core.PodStatus {
  observedGeneration?: number;
}

export interface PodTemplate {
  metadata?: ObjectMeta;
  spec?: PodSpec;
}

export interface Pod extends KubeObject {
  spec: PodSpec;
  status?: PodStatus;
}

/** A pod's container lists, in the order that the server visits them. */
export const CONTAINER_LISTS = ['initContainers', 'containers', 'ephemeralContainers'] as const;

/** Init, regular and ephemeral containers, in that order. The array may be the spec's own: do not change it. */
export function containersOf(spec: PodSpec | undefined): readonly Container[] {
  if (!spec?.initContainers && !spec?.ephemeralContainers) return spec?.containers ?? [];
  return [...(spec.initContainers ?? []), ...(spec.containers ?? []), ...(spec.ephemeralContainers ?? [])];
}

const SPEC_TEMPLATE = ['spec', 'template'];

/** The built-in kinds that hold a pod, with the way from the object to the pod's `metadata` and `spec`. */
const POD_HOLDERS = [
  { group: '', kind: 'Pod', resource: 'pods', path: [] },
  { group: '', kind: 'PodTemplate', resource: 'podtemplates', path: ['template'] },
  { group: '', kind: 'ReplicationController', resource: 'replicationcontrollers', path: SPEC_TEMPLATE },
  { group: 'apps', kind: 'DaemonSet', resource: 'daemonsets', path: SPEC_TEMPLATE },
  { group: 'apps', kind: 'Deployment', resource: 'deployments', path: SPEC_TEMPLATE },
  { group: 'apps', kind: 'ReplicaSet', resource: 'replicasets', path: SPEC_TEMPLATE },
  { group: 'apps', kind: 'StatefulSet', resource: 'statefulsets', path: SPEC_TEMPLATE },
  { group: 'batch', kind: 'CronJob', resource: 'cronjobs', path: ['spec', 'jobTemplate', ...SPEC_TEMPLATE] },
  { group: 'batch', kind: 'Job', resource: 'jobs', path: SPEC_TEMPLATE },
];
const HOLDER_BY_KIND = new Map(POD_HOLDERS.map((holder) => [holder.kind, holder]));
const GROUP_BY_RESOURCE = new Map(POD_HOLDERS.map(({ resource, group }) => [resource, group]));

/** Whether objects of this resource are pods or hold a pod template. */
export function holdsPod({ group, resource }: { group: string; resource: string }): boolean {
  return GROUP_BY_RESOURCE.get(resource) === group;
}

/** The keys that lead to an object's pod template: none for a Pod, undefined for a kind that has no template. */
export function podTemplatePath({ apiVersion, kind = '' }: KubeObject): readonly string[] | undefined {
  const holder = HOLDER_BY_KIND.get(kind);
  return holder && (!apiVersion || holder.group === groupOf(apiVersion)) ? holder.path : undefined;
}

/** The pod template of a built-in workload, not a copy. A Pod is its own template. */
export function podTemplateOf(object: KubeObject): PodTemplate | undefined {
  type Node = { [key: string]: Node | undefined };
  return podTemplatePath(object)?.reduce<Node | undefined>((node, key) => node?.[key], object as Node) ?? undefined;
}

export function isFinished(pod: Pod | undefined): boolean {
  return pod?.status?.phase === 'Succeeded' || pod?.status?.phase === 'Failed';
}
