import type { Job } from 'kubernetes-types/batch/v1.js';
import type { AppArmorProfile, Namespace } from 'kubernetes-types/core/v1.js';
import type { LabelSelector, ObjectMeta } from 'kubernetes-types/meta/v1.js';
import { clone, getOwn, isEqual } from './json.ts';
import { containersOf, type Pod, type PodSpec, podTemplateOf } from './pod.ts';
import { qosClassOf } from './qos.ts';
import { BUILT_IN_RESOURCES, resourceOf } from './resources.ts';
import type { JsonObject, KubeObject, ResourceId } from './types.ts';

export const APPARMOR_ANNOTATION = 'container.apparmor.security.beta.kubernetes.io/';

/** The status that a new object has, whatever was sent. */
const FIRST_STATUS = new Map<ResourceId, JsonObject>([
  ['cronjobs.batch', {}],
  ['daemonsets.apps', { currentNumberScheduled: 0, numberMisscheduled: 0, desiredNumberScheduled: 0, numberReady: 0 }],
  ['deployments.apps', {}],
  ['ingresses.networking.k8s.io', { loadBalancer: {} }],
  ['jobs.batch', {}],
  ['namespaces', { phase: 'Active' }],
  ['persistentvolumeclaims', {}],
  ['replicasets.apps', { replicas: 0 }],
  ['replicationcontrollers', { replicas: 0 }],
  ['resourcequotas', {}],
  ['services', { loadBalancer: {} }],
  ['statefulsets.apps', { replicas: 0, availableReplicas: 0 }],
]);

const HAS_GENERATION =
  /^(podtemplates|replicationcontrollers|(daemonset|deployment|replicaset|statefulset)s\.apps|(ingress|ingressclass|networkpolici)es\..*|.*\.(batch|policy|(admissionregistration|apiextensions|discovery|scheduling)\.k8s\.io))$/;

/**
 * The fix-ups between the mutating and the validating phase of a create, in place, on a server of this minor version.
 * The name, uid and creation time are the caller's to set first.
 */
export function prepareForCreate<T extends KubeObject>(object: T, minor: number): T {
  const resource = resourceOf(object);
  object.metadata ??= {};
  const metadata: { -readonly [Field in keyof ObjectMeta]: ObjectMeta[Field] } = object.metadata;
  delete metadata.deletionTimestamp;
  delete metadata.deletionGracePeriodSeconds;
  const counts = resource === 'pods' ? minor >= 33 : HAS_GENERATION.test(resource) || !BUILT_IN_RESOURCES.has(resource);
  if (counts) metadata.generation = 1;
  const status = FIRST_STATUS.get(resource);
  if (status) Object.assign(object, { status: clone(status) });

  if (minor < 35) dropImageVolumes(podTemplateOf(object)?.spec);
  if (resource === 'pods' && 'spec' in object) preparePod(object as Pod, minor);
  else if (resource === 'jobs.batch') generateSelector(object as Job);
  else if (resource === 'namespaces') addFinalizer(object as Namespace);
  else if (resource === 'daemonsets.apps') {
    metadata.annotations = { ...metadata.annotations, 'deprecated.daemonset.template.generation': '1' };
  }
  return object;
}

function preparePod(pod: Pod, minor: number): void {
  const { spec } = pod;
  pod.status = { phase: 'Pending', qosClass: qosClassOf(spec) };
  if (spec.schedulingGates?.length) {
    const message = 'Scheduling is blocked due to non-empty scheduling gates';
    pod.status.conditions = [{ type: 'PodScheduled', status: 'False', reason: 'SchedulingGated', message }];
  }
  if (minor >= 30 && spec.os?.name !== 'windows') copyAppArmorAnnotations(pod);
  for (const rules of minor >= 31 ? [spec.affinity?.podAffinity, spec.affinity?.podAntiAffinity] : []) {
    for (const term of rules?.requiredDuringSchedulingIgnoredDuringExecution ?? []) addLabelKeys(term, pod);
    for (const term of rules?.preferredDuringSchedulingIgnoredDuringExecution ?? []) {
      addLabelKeys(term.podAffinityTerm, pod);
    }
  }
  if (minor >= 34) for (const constraint of spec.topologySpreadConstraints ?? []) addLabelKeys(constraint, pod);
}

/** Before v1.35 their feature gate is off by default, and the server drops them without a word. */
function dropImageVolumes(spec: PodSpec | undefined): void {
  const dropped = spec?.volumes?.filter((volume) => volume.image).map(({ name }) => name);
  if (!spec || !dropped?.length) return;
  const isKept = ({ name }: { name: string }) => !dropped.includes(name);
  spec.volumes = spec.volumes?.filter(isKept);
  for (const container of containersOf(spec)) container.volumeMounts &&= container.volumeMounts.filter(isKept);
}

function copyAppArmorAnnotations({ metadata, spec }: Pod): void {
  for (const container of containersOf(spec)) {
    const profile = profileOf(metadata?.annotations?.[APPARMOR_ANNOTATION + container.name]);
    if (!profile || container.securityContext?.appArmorProfile) continue;
    if (isEqual(profile, spec.securityContext?.appArmorProfile)) continue;
    container.securityContext = { ...container.securityContext, appArmorProfile: profile };
  }
}

function profileOf(annotation = ''): AppArmorProfile | undefined {
  if (annotation === 'unconfined') return { type: 'Unconfined' };
  if (annotation === 'runtime/default') return { type: 'RuntimeDefault' };
  const localhostProfile = /^localhost\/(\S(?:.*\S)?)$/.exec(annotation)?.[1];
  return localhostProfile ? { type: 'Localhost', localhostProfile } : undefined;
}

interface KeyedSelector {
  labelSelector?: LabelSelector;
  matchLabelKeys?: string[];
  mismatchLabelKeys?: string[];
}

/** Turns the keys into requirements on the pod's own values, once: a stored pod may be prepared again. */
function addLabelKeys({ labelSelector, matchLabelKeys = [], mismatchLabelKeys = [] }: KeyedSelector, pod: Pod): void {
  if (!labelSelector) return;
  for (const key of [...matchLabelKeys, ...mismatchLabelKeys]) {
    const value = getOwn(pod.metadata?.labels, key);
    if (value === undefined) continue;
    const added = { key, operator: matchLabelKeys.includes(key) ? 'In' : 'NotIn', values: [value] };
    const others = labelSelector.matchExpressions?.filter((requirement) => !isEqual(requirement, added)) ?? [];
    labelSelector.matchExpressions = [...others, added];
  }
}

function generateSelector(job: Job): void {
  const { metadata = {}, spec } = job;
  if (!spec?.template || spec.manualSelector) return;
  const { name = '', uid = '' } = metadata;
  const selected = { 'batch.kubernetes.io/controller-uid': uid };
  const own = spec.template.metadata?.labels;
  const labels = { ...selected, 'batch.kubernetes.io/job-name': name, 'controller-uid': uid, 'job-name': name, ...own };
  // A Job without labels of its own shares its template's map on the server, and so gains these too.
  if (isEqual(metadata.labels, own)) metadata.labels = { ...labels };
  spec.template.metadata = { ...spec.template.metadata, labels };
  spec.selector = { ...spec.selector, matchLabels: { ...selected, ...spec.selector?.matchLabels } };
}

function addFinalizer(namespace: Namespace): void {
  namespace.spec = { finalizers: [...new Set([...(namespace.spec?.finalizers ?? []), 'kubernetes'])] };
}
