import type { PersistentVolumeClaim } from 'kubernetes-types/core/v1.js';

export const STORAGE_CLASSES = 'storageclasses.storage.k8s.io';

/** Undefined when the claim leaves the choice open; the empty string asks for no class. */
export function storageClassOf({ metadata, spec }: PersistentVolumeClaim): string | undefined {
  return metadata?.annotations?.['volume.beta.kubernetes.io/storage-class'] ?? spec?.storageClassName ?? undefined;
}
