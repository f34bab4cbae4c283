import type * as core from 'kubernetes-types/core/v1.js';
import { firstOfEach, roundQuantities } from './fields.ts';
import { defaultClaimSpec } from './pod-spec.ts';

export function defaultService({ spec }: core.Service): void {
  if (!spec) return;
  spec.type ||= 'ClusterIP';
  spec.sessionAffinity ||= 'None';
  if (spec.sessionAffinity === 'None') delete spec.sessionAffinityConfig;
  else spec.sessionAffinityConfig = { clientIP: { timeoutSeconds: 10_800, ...spec.sessionAffinityConfig?.clientIP } };
  for (const port of spec.ports ?? []) {
    port.protocol ||= 'TCP';
    port.targetPort ||= port.port;
  }
  if (spec.type === 'ExternalName') return;
  spec.internalTrafficPolicy ??= 'Cluster';
  if (spec.type !== 'ClusterIP' || spec.externalIPs?.length) spec.externalTrafficPolicy ||= 'Cluster';
  if (spec.type === 'LoadBalancer') spec.allocateLoadBalancerNodePorts ??= true;
}

export function defaultClaim(claim: core.PersistentVolumeClaim): void {
  Object.assign(claim, { status: { phase: 'Pending', ...claim.status } });
  if (claim.spec) defaultClaimSpec(claim.spec);
}

export function defaultPersistentVolume({ spec }: core.PersistentVolume): void {
  if (!spec) return;
  spec.persistentVolumeReclaimPolicy ||= 'Retain';
  spec.volumeMode ??= 'Filesystem';
  if (spec.hostPath) spec.hostPath.type ??= '';
  roundQuantities(spec.capacity);
}

export function defaultLimitRange({ spec }: core.LimitRange): void {
  for (const item of spec?.limits ?? []) {
    roundQuantities(item.max, item.min, item.default, item.defaultRequest, item.maxLimitRequestRatio);
    if (item.type !== 'Container') continue;
    const limits = firstOfEach(item.default, item.max);
    const requests = firstOfEach(item.defaultRequest, limits, item.min);
    if (limits) item.default = limits;
    if (requests) item.defaultRequest = requests;
  }
}

export function defaultResourceQuota({ spec, status }: core.ResourceQuota): void {
  roundQuantities(spec?.hard, status?.hard, status?.used);
}

export function defaultNamespace(namespace: core.Namespace): void {
  const { metadata } = namespace;
  if (metadata?.name) metadata.labels = { ...metadata.labels, 'kubernetes.io/metadata.name': metadata.name };
  namespace.spec ??= {};
  namespace.status = { phase: 'Active', ...namespace.status };
}

export function defaultSecret(secret: core.Secret): void {
  secret.type ||= 'Opaque';
}

export function defaultEndpoints({ subsets }: core.Endpoints): void {
  for (const port of subsets?.flatMap(({ ports }) => ports ?? []) ?? []) port.protocol ||= 'TCP';
}
