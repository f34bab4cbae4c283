import type { Pod, Volume } from '../../../kube/pod.ts';
import { ifKnown } from '../../missing-evidence.ts';
import { isMirrorPod, referencesConfigMaps, referencesSecrets } from '../shared/pod-references.ts';
import { notFound, quote } from '../shared/refusals.ts';
import { changes } from '../shared/requests.ts';
import type { Rule } from './rule.ts';

const BOUND_TO_ITSELF = 'with spec.nodeName set to itself';

/** A kubelet may create mirror pods, and may report on, evict and delete the pods that are bound to it. */
export const restrictPod: Rule = (from) => {
  const { request, cluster, node, deny } = from;
  const { operation, subresource } = request;
  if (subresource === 'status') return restrictStatus(from);
  if (subresource && subresource !== 'eviction') {
    return deny(`unexpected pod subresource ${quote(subresource)}, only 'status' and 'eviction' are allowed`);
  }
  if (!subresource && operation === 'CREATE') return restrictMirrorPod(from);
  if (operation === 'UPDATE') {
    return deny(`unexpected operation "UPDATE", node ${quote(node)} can only create and delete mirror pods`);
  }

  const pod =
    operation === 'DELETE' ? request.oldObject<Pod>() : cluster.get<Pod>('pods', request.namespace, request.name);
  if (!pod) return notFound('pod', request.name, 'the pod does not exist');
  if (pod.spec.nodeName === node) return;
  return deny(
    subresource
      ? `node ${node} can only evict pods ${BOUND_TO_ITSELF}`
      : `node ${quote(node)} can only delete pods ${BOUND_TO_ITSELF}`,
  );
};

const restrictStatus: Rule = ({ request, node, deny }) => {
  const cannot = (what: string) => deny(`node ${quote(node)} ${what}`);
  const { spec } = ifKnown(() => request.oldObject<Pod>()) ?? request.object<Pod>();
  if (spec.nodeName !== node) return cannot(`can only update pod status for pods ${BOUND_TO_ITSELF}`);
  if (changes(request, 'metadata.labels')) return cannot('cannot update labels through pod status');
  // The misspelling is the server's.
  if (changes(request, 'status.resourceClaimStatuses')) return cannot('cannot update resource claim statues');
  if (changes(request, 'status.extendedResourceClaimStatus'))
    return cannot('cannot update extended resource claim status');
  if (changes(request, 'status.nodeAllocatableResourceClaimStatuses')) {
    return cannot('cannot update node allocatable resource claim statuses');
  }
};

const restrictMirrorPod: Rule = ({ request, cluster, settings, node, deny }) => {
  const pod = request.object<Pod>();
  const who = `node ${quote(node)}`;
  const onlyWith = (what: string) => deny(`${who} can only create pods with ${what} set to itself`);
  if (!isMirrorPod(pod)) {
    return deny(`pod does not have "kubernetes.io/config.mirror" annotation, ${who} can only create mirror pods`);
  }
  if (pod.spec.nodeName !== node) return onlyWith('spec.nodeName');

  const [owner, second] = pod.metadata?.ownerReferences ?? [];
  if (second) return onlyWith('a single owner reference');
  if (owner?.apiVersion !== 'v1' || owner.kind !== 'Node' || owner.name !== node) return onlyWith('an owner reference');
  if (!owner.controller) return onlyWith('a controller owner reference');
  if (owner.blockOwnerDeletion) return deny(`${who} must not set blockOwnerDeletion on an owner reference`);
  const stored = cluster.get('nodes', '', node);
  if (!stored) return notFound('node', node, 'the node does not exist');
  const uid = stored.metadata?.uid ?? owner.uid;
  if (owner.uid !== uid) return deny(`node ${node} UID mismatch: expected ${owner.uid} got ${uid}`);

  const referenced = referencedResource(pod, settings.minor);
  return referenced ? deny(`${who} can not create pods that reference ${referenced}`) : undefined;
};

/** The first kind of API object that the pod would need, in the server's words. */
function referencedResource(pod: Pod, minor: number): string | undefined {
  if (pod.spec.serviceAccountName) return minor >= 34 ? 'serviceaccounts' : 'a service account';
  if (referencesSecrets(pod)) return 'secrets';
  if (referencesConfigMaps(pod)) return 'configmaps';
  if (pod.spec.resourceClaims?.length) return 'resourceclaims';
  return pod.spec.volumes?.map((volume) => referencedByVolume(volume, minor)).find(Boolean);
}

function referencedByVolume(volume: Volume, minor: number): string | undefined {
  if (volume.persistentVolumeClaim) return 'persistentvolumeclaims';
  for (const source of volume.projected?.sources ?? []) {
    if (source.serviceAccountToken) return 'serviceaccounts (via projected volumes)';
    if (source.clusterTrustBundle) return 'clustertrustbundles';
    if ('podCertificate' in source) return 'podcertificates';
  }
  if (minor < 34) return undefined;
  if (volume.csi) return 'csidrivers (via CSI volumes)';
  if (volume.glusterfs) return 'endpoints (via glusterFS volumes)';
  return volume.ephemeral ? 'persistentvolumeclaims (via ephemeral volumes)' : undefined;
}
