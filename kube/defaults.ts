import * as core from './defaults/core.ts';
import { dropZeros } from './defaults/fields.ts';
import { defaultPod } from './defaults/pod.ts';
import { defaultPodSpec } from './defaults/pod-spec.ts';
import * as policy from './defaults/policy.ts';
import * as workloads from './defaults/workloads.ts';
import { podTemplateOf } from './pod.ts';
import { resourceOf } from './resources.ts';
import type { KubeObject, ResourceId } from './types.ts';

const DEFAULTERS = new Map<ResourceId, (object: never) => void>([
  ['clusterrolebindings.rbac.authorization.k8s.io', policy.defaultRoleBinding],
  ['cronjobs.batch', workloads.defaultCronJob],
  ['daemonsets.apps', workloads.defaultDaemonSet],
  ['deployments.apps', workloads.defaultDeployment],
  ['endpoints', core.defaultEndpoints],
  ['jobs.batch', workloads.defaultJob],
  ['limitranges', core.defaultLimitRange],
  ['mutatingadmissionpolicies.admissionregistration.k8s.io', policy.defaultAdmissionPolicy],
  ['mutatingadmissionpolicybindings.admissionregistration.k8s.io', policy.defaultAdmissionBinding],
  ['mutatingwebhookconfigurations.admissionregistration.k8s.io', policy.defaultWebhooks],
  ['namespaces', core.defaultNamespace],
  ['networkpolicies.networking.k8s.io', policy.defaultNetworkPolicy],
  ['persistentvolumeclaims', core.defaultClaim],
  ['persistentvolumes', core.defaultPersistentVolume],
  ['pods', defaultPod],
  ['podtemplates', () => {}],
  ['priorityclasses.scheduling.k8s.io', policy.defaultPriorityClass],
  ['replicasets.apps', workloads.defaultReplicaSet],
  ['replicationcontrollers', workloads.defaultReplicationController],
  ['resourcequotas', core.defaultResourceQuota],
  ['rolebindings.rbac.authorization.k8s.io', policy.defaultRoleBinding],
  ['secrets', core.defaultSecret],
  ['services', core.defaultService],
  ['statefulsets.apps', workloads.defaultStatefulSet],
  ['storageclasses.storage.k8s.io', policy.defaultStorageClass],
  ['validatingadmissionpolicies.admissionregistration.k8s.io', policy.defaultAdmissionPolicy],
  ['validatingadmissionpolicybindings.admissionregistration.k8s.io', policy.defaultAdmissionBinding],
  ['validatingwebhookconfigurations.admissionregistration.k8s.io', policy.defaultWebhooks],
]);

/**
 * Fills in, in place, what the API server does when it decodes an object, and gives the object back.
 * It goes by `apiVersion` and `kind`, and a second call changes nothing.
 */
export function applyDefaults<T extends KubeObject>(object: T): T {
  const defaulter = DEFAULTERS.get(resourceOf(object));
  if (!defaulter) return object;
  dropZeros(object);
  const template = podTemplateOf(object);
  if (template) {
    if (!template.spec) return object;
    template.metadata ??= {};
    defaultPodSpec(template.spec);
  }
  defaulter(object as never);
  return object;
}
