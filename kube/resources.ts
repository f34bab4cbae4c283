import type { KubeObject, ResourceId } from './types.ts';

export interface ResourceInfo {
  readonly group: string;
  readonly resource: string;
  readonly kind: string;
  readonly namespaced: boolean;
}

/** The built-in kinds of each group. A leading `*` marks a cluster-scoped one. */
const BUILT_IN: Record<string, string> = {
  '': `Binding ConfigMap Endpoints Event LimitRange *Namespace *Node *PersistentVolume PersistentVolumeClaim Pod
    PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount`,
  'admissionregistration.k8s.io': `*MutatingAdmissionPolicy *MutatingAdmissionPolicyBinding
    *MutatingWebhookConfiguration *ValidatingAdmissionPolicy *ValidatingAdmissionPolicyBinding
    *ValidatingWebhookConfiguration`,
  'apiextensions.k8s.io': '*CustomResourceDefinition',
  'apiregistration.k8s.io': '*APIService',
  apps: 'ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet',
  'authentication.k8s.io': '*SelfSubjectReview *TokenReview',
  'authorization.k8s.io':
    'LocalSubjectAccessReview *SelfSubjectAccessReview *SelfSubjectRulesReview *SubjectAccessReview',
  autoscaling: 'HorizontalPodAutoscaler',
  batch: 'CronJob Job',
  'certificates.k8s.io': '*CertificateSigningRequest *ClusterTrustBundle PodCertificateRequest',
  'coordination.k8s.io': 'Lease LeaseCandidate',
  'discovery.k8s.io': 'EndpointSlice',
  'events.k8s.io': 'Event',
  'flowcontrol.apiserver.k8s.io': '*FlowSchema *PriorityLevelConfiguration',
  'networking.k8s.io': '*IPAddress Ingress *IngressClass NetworkPolicy *ServiceCIDR',
  'node.k8s.io': '*RuntimeClass',
  policy: 'PodDisruptionBudget',
  'rbac.authorization.k8s.io': '*ClusterRole *ClusterRoleBinding Role RoleBinding',
  'resource.k8s.io': '*DeviceClass ResourceClaim ResourceClaimTemplate *ResourceSlice',
  'scheduling.k8s.io': '*PriorityClass',
  'storage.k8s.io': '*CSIDriver *CSINode CSIStorageCapacity *StorageClass *VolumeAttachment *VolumeAttributesClass',
};

/** Ids are map keys on the hottest path, where a string that is joined anew would be hashed anew. */
const ids = new Map<string, { group: string; id: ResourceId }>();

export function resourceId({ group, resource }: { group: string; resource: string }): ResourceId {
  if (!group) return resource;
  const known = ids.get(resource);
  if (known?.group === group) return known.id;
  const id = `${resource}.${group}`;
  if (!known && ids.size < 1000) ids.set(resource, { group, id });
  return id;
}

/** The conventional plural of a kind, which nearly every custom resource follows too. */
function plural(kind: string): string {
  const name = kind.toLowerCase();
  if (name === 'endpoints') return name;
  if (/(s|x|ch|sh)$/.test(name)) return `${name}es`;
  return /[^aeiou]y$/.test(name) ? `${name.slice(0, -1)}ies` : `${name}s`;
}

export const BUILT_IN_RESOURCES: ReadonlyMap<ResourceId, ResourceInfo> = new Map(
  Object.entries(BUILT_IN).flatMap(([group, kinds]) =>
    kinds.split(/\s+/).map((entry) => {
      const kind = entry.replace('*', '');
      const info = { group, kind, resource: plural(kind), namespaced: kind === entry };
      return [resourceId(info), info] as const;
    }),
  ),
);

export function groupOf(apiVersion = ''): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

const PLURALS = new Map([...BUILT_IN_RESOURCES.values()].map(({ kind, resource }) => [kind, resource]));

/** The resource that holds objects of this `apiVersion` and `kind`. */
export function resourceOf({ apiVersion, kind = '' }: KubeObject): ResourceId {
  return resourceId({ group: groupOf(apiVersion), resource: PLURALS.get(kind) ?? plural(kind) });
}
