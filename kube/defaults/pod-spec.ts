import type { HTTPGetAction, ObjectFieldSelector, PersistentVolumeClaimSpec } from 'kubernetes-types/core/v1.js';
import { type Container, containersOf, type PodSpec, type Volume } from '../pod.ts';
import { roundQuantities } from './fields.ts';

const FILE_MODE = 0o644;

/** The defaults that a pod and a pod template share. */
export function defaultPodSpec(spec: PodSpec): void {
  spec.dnsPolicy ||= 'ClusterFirst';
  spec.restartPolicy ||= 'Always';
  spec.schedulerName ||= 'default-scheduler';
  spec.securityContext ??= {};
  spec.terminationGracePeriodSeconds ??= 30;
  const account = spec.serviceAccountName ?? spec.serviceAccount;
  if (account) Object.assign(spec, { serviceAccountName: account, serviceAccount: account });
  roundQuantities(spec.overhead, spec.resources?.limits, spec.resources?.requests);
  containersOf(spec).forEach(defaultContainer);
  spec.volumes?.forEach(defaultVolume);
}

function defaultContainer(container: Container): void {
  container.imagePullPolicy ||= pullPolicyOf(container.image);
  container.terminationMessagePath ||= '/dev/termination-log';
  container.terminationMessagePolicy ||= 'File';
  container.resources ??= {};
  const { resources, env = [], ports = [], lifecycle } = container;
  roundQuantities(resources.limits, resources.requests);
  for (const port of ports) port.protocol ||= 'TCP';
  for (const variable of env) {
    if (variable.value === '') delete variable.value;
    defaultFieldSource(variable.valueFrom);
  }
  for (const mount of container.volumeMounts ?? []) if (mount.readOnly === false) delete mount.readOnly;
  for (const probe of [container.livenessProbe, container.readinessProbe, container.startupProbe]) {
    if (!probe) continue;
    probe.timeoutSeconds ||= 1;
    probe.periodSeconds ||= 10;
    probe.successThreshold ||= 1;
    probe.failureThreshold ||= 3;
    if (probe.grpc) probe.grpc.service ??= '';
    defaultHttpGet(probe.httpGet);
  }
  defaultHttpGet(lifecycle?.postStart?.httpGet);
  defaultHttpGet(lifecycle?.preStop?.httpGet);
}

/** `Always` for the tag `latest`, which an image with neither tag nor digest has too. A bad name has no tag. */
function pullPolicyOf(image: string | undefined): string {
  const [name = '', digest] = (image ?? '').split('@');
  const [repository = '', tag = digest ? '' : 'latest'] = name.slice(name.lastIndexOf('/') + 1).split(':');
  return tag === 'latest' && /^[a-z0-9]([a-z0-9._-]*[a-z0-9])?$/.test(repository) ? 'Always' : 'IfNotPresent';
}

function defaultHttpGet(action: HTTPGetAction | undefined): void {
  if (!action) return;
  action.path ||= '/';
  action.scheme ||= 'HTTP';
}

function defaultFieldSource(source?: {
  fieldRef?: ObjectFieldSelector;
  resourceFieldRef?: { divisor?: string };
}): void {
  if (source?.fieldRef) source.fieldRef.apiVersion ||= 'v1';
  if (source?.resourceFieldRef) source.resourceFieldRef.divisor = String(source.resourceFieldRef.divisor ?? 0);
}

function defaultVolume(volume: Volume): void {
  if (Object.keys(volume).every((field) => field === 'name')) volume.emptyDir = {};
  const { secret, configMap, downwardAPI, projected, hostPath, image, iscsi, rbd, azureDisk, scaleIO } = volume;
  for (const files of [secret, configMap, downwardAPI, projected]) if (files) files.defaultMode ??= FILE_MODE;
  downwardAPI?.items?.forEach(defaultFieldSource);
  for (const source of projected?.sources ?? []) {
    source.downwardAPI?.items?.forEach(defaultFieldSource);
    if (source.serviceAccountToken) source.serviceAccountToken.expirationSeconds ??= 3600;
  }
  if (volume.ephemeral?.volumeClaimTemplate?.spec) {
    volume.ephemeral.volumeClaimTemplate.metadata ??= {};
    defaultClaimSpec(volume.ephemeral.volumeClaimTemplate.spec);
  }
  if (hostPath) hostPath.type ??= '';
  if (image) image.pullPolicy ||= pullPolicyOf(image.reference);
  if (iscsi) iscsi.iscsiInterface ||= 'default';
  if (rbd) volume.rbd = { pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring', ...rbd };
  if (scaleIO) volume.scaleIO = { storageMode: 'ThinProvisioned', fsType: 'xfs', ...scaleIO };
  if (azureDisk) {
    volume.azureDisk = { cachingMode: 'ReadWrite', kind: 'Shared', fsType: 'ext4', readOnly: false, ...azureDisk };
  }
}

export function defaultClaimSpec(spec: PersistentVolumeClaimSpec): void {
  spec.volumeMode ??= 'Filesystem';
  spec.resources ??= {};
  roundQuantities(spec.resources.limits, spec.resources.requests);
}
