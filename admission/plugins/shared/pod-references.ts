import { containersOf, type Pod, type Volume } from '../../../kube/pod.ts';

export function isMirrorPod({ metadata }: Pod): boolean {
  return metadata?.annotations?.['kubernetes.io/config.mirror'] !== undefined;
}

/** The sources of a pod's projected volumes. */
export function projectionsOf({ spec }: Pod) {
  return (spec.volumes ?? []).flatMap((volume) => volume.projected?.sources ?? []);
}

export function referencesSecrets(pod: Pod): boolean {
  return Boolean(
    pod.spec.imagePullSecrets?.some(({ name }) => name) ||
      containersOf(pod.spec).some(
        ({ env, envFrom }) => envFrom?.some((from) => from.secretRef) || env?.some((v) => v.valueFrom?.secretKeyRef),
      ) ||
      pod.spec.volumes?.some(volumeReferencesSecret) ||
      projectionsOf(pod).some((source) => source.secret),
  );
}

export function referencesConfigMaps(pod: Pod): boolean {
  return Boolean(
    containersOf(pod.spec).some(
      ({ env, envFrom }) =>
        envFrom?.some((from) => from.configMapRef) || env?.some((v) => v.valueFrom?.configMapKeyRef),
    ) ||
      pod.spec.volumes?.some((volume) => volume.configMap) ||
      projectionsOf(pod).some((source) => source.configMap),
  );
}

function volumeReferencesSecret(volume: Volume): boolean {
  const { cephfs, cinder, flexVolume, iscsi, rbd, scaleIO, storageos } = volume;
  return Boolean(
    volume.secret?.secretName ||
      volume.azureFile?.secretName ||
      volume.csi?.nodePublishSecretRef?.name ||
      [cephfs, cinder, flexVolume, iscsi, rbd, scaleIO, storageos].some((source) => source?.secretRef?.name),
  );
}
