import type { TokenRequest } from 'kubernetes-types/authentication/v1.js';
import type { PersistentVolume, PersistentVolumeClaim } from 'kubernetes-types/core/v1.js';
import type { CSIDriver } from 'kubernetes-types/storage/v1.js';
import type { Pod, Volume } from '../../../kube/pod.ts';
import { aggregate } from '../../aggregate.ts';
import { isEnabled } from '../../feature-gates.ts';
import type { Denial } from '../../plugin.ts';
import { authorize } from '../../rbac.ts';
import { projectionsOf } from '../shared/pod-references.ts';
import { notFound, quote } from '../shared/refusals.ts';
import type { NodeRequest, Rule } from './rule.ts';

/** The CSI drivers that have taken over the in-tree volume types. */
const MIGRATED_DRIVERS = {
  awsElasticBlockStore: 'ebs.csi.aws.com',
  azureDisk: 'disk.csi.azure.com',
  azureFile: 'file.csi.azure.com',
  cinder: 'cinder.csi.openstack.org',
  gcePersistentDisk: 'pd.csi.storage.gke.io',
  portworxVolume: 'pxd.portworx.com',
  vsphereVolume: 'csi.vsphere.vmware.com',
};

/** A kubelet may ask for a token only for one of its own pods, and for an audience that the pod uses. */
export const restrictToken: Rule = (from) => {
  const { request, cluster, settings, node, deny } = from;
  if (request.operation !== 'CREATE' || request.subresource !== 'token') return;
  const { boundObjectRef: bound, audiences = [] } = request.object<TokenRequest>().spec ?? {};
  if (bound?.apiVersion !== 'v1' || bound.kind !== 'Pod' || !bound.name)
    return deny('node requested token not bound to a pod');
  if (!bound.uid) return deny('node requested token with a pod binding without a uid');
  const pod = cluster.get<Pod>('pods', request.namespace, bound.name);
  if (!pod) return notFound('pod', bound.name, 'the pod does not exist');
  if (bound.uid !== (pod.metadata?.uid ?? bound.uid)) {
    return deny(
      `the UID in the bound object reference (${bound.uid}) does not match the UID in record. The object might have been deleted and then recreated`,
    );
  }
  if (pod.spec.nodeName !== node) return deny('node requested token bound to a pod scheduled on a different node');
  if (!isEnabled(settings, 'ServiceAccountNodeAudienceRestriction')) return;
  return audiences?.length > 1
    ? deny('node may only request 0 or 1 audiences')
    : restrictAudience(from, pod, audiences?.[0] ?? '');
};

function restrictAudience({ request, cluster, deny }: NodeRequest, pod: Pod, audience: string): Denial | undefined {
  if (projectionsOf(pod).some(({ serviceAccountToken: token }) => token && (token.audience ?? '') === audience)) return;

  const errors: string[] = [];
  const lookUp: LookUp = <T>(resource: string, singular: string, namespace: string, name: string) => {
    const found = cluster.get<T>(resource, namespace, name);
    if (!found) errors.push(`${singular} ${quote(name)} not found`);
    return found;
  };
  for (const volume of pod.spec.volumes ?? []) {
    const name = driverOf(pod, volume, request.namespace, lookUp);
    const driver = name
      ? lookUp<CSIDriver>('csidrivers.storage.k8s.io', 'csidriver.storage.k8s.io', '', name)
      : undefined;
    if (driver?.spec.tokenRequests?.some((wanted) => wanted.audience === audience)) return;
  }
  if (errors.length) return deny(`error validating audience ${quote(audience)}: ${aggregate(errors)}`);

  const { user, namespace, name } = request;
  const verb = 'request-serviceaccounts-token-audience';
  if (authorize(cluster, { user, verb, resource: audience, namespace, name }).allowed) return;
  return deny(
    `audience ${quote(audience)} not found in pod spec volume, ${user.username} is not authorized to request tokens for this audience`,
  );
}

type LookUp = <T>(resource: string, singular: string, namespace: string, name: string) => T | undefined;

function driverOf(pod: Pod, volume: Volume, namespace: string, lookUp: LookUp): string | undefined {
  const claimName = volume.ephemeral ? `${pod.metadata?.name}-${volume.name}` : volume.persistentVolumeClaim?.claimName;
  if (claimName === undefined) return driverIn(volume);
  const claim = lookUp<PersistentVolumeClaim>('persistentvolumeclaims', 'persistentvolumeclaim', namespace, claimName);
  const bound =
    claim && lookUp<PersistentVolume>('persistentvolumes', 'persistentvolume', '', claim.spec?.volumeName ?? '');
  return bound?.spec && driverIn(bound.spec);
}

function driverIn(source: { csi?: { driver: string } }): string | undefined {
  return source.csi?.driver ?? Object.entries(MIGRATED_DRIVERS).find(([type]) => type in source)?.[1];
}
