import type { ServiceAccount } from 'kubernetes-types/core/v1.js';
import { containersOf, type Pod, type Volume } from '../../../kube/pod.ts';

const VOLUME_PREFIX = 'kube-api-access-';
/** The server draws five random characters. Fixed ones keep replays repeatable. */
const VOLUME_NAME = `${VOLUME_PREFIX}xxxxx`;
const MOUNT_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';

/** Gives a pod its account's pull secrets and token, unless it has its own. */
export function equip({ spec }: Pod, account: ServiceAccount): void {
  if (!spec.imagePullSecrets?.length && account.imagePullSecrets?.length) {
    spec.imagePullSecrets = account.imagePullSecrets.map(({ name }) => ({ name }));
  }
  if (!(spec.automountServiceAccountToken ?? account.automountServiceAccountToken ?? true)) return;

  const existing = spec.volumes?.find(({ name }) => name.startsWith(VOLUME_PREFIX));
  const unmounted = containersOf(spec).filter(
    (c) => !c.volumeMounts?.some(({ mountPath }) => mountPath === MOUNT_PATH),
  );
  for (const container of unmounted) {
    container.volumeMounts ??= [];
    container.volumeMounts.push({ name: existing?.name ?? VOLUME_NAME, readOnly: true, mountPath: MOUNT_PATH });
  }
  if (unmounted.length && !existing) spec.volumes = [...(spec.volumes ?? []), tokenVolume()];
}

function tokenVolume(): Volume {
  const namespace = { path: 'namespace', fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' } };
  const sources = [
    { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
    { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
    { downwardAPI: { items: [namespace] } },
  ];
  return { name: VOLUME_NAME, projected: { sources, defaultMode: 0o644 } };
}
