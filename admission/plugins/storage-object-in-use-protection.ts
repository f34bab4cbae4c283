import { resourceId } from '../../kube/resources.ts';
import { isEnabled } from '../feature-gates.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Plugin } from '../plugin.ts';

/** Adds the finalizer that keeps a storage object from being deleted while it is in use. */
export const storageObjectInUseProtection: Plugin = {
  name: 'StorageObjectInUseProtection',
  onByDefault: true,
  reads: [],
  create(settings) {
    const finalizers = new Map([
      ['persistentvolumeclaims', 'kubernetes.io/pvc-protection'],
      ['persistentvolumes', 'kubernetes.io/pv-protection'],
    ]);
    if (isEnabled(settings, 'VolumeAttributesClass')) {
      finalizers.set('volumeattributesclasses.storage.k8s.io', 'kubernetes.io/vac-protection');
    }
    return {
      handles: (target) => target.operation === 'CREATE' && !target.subresource && finalizers.has(resourceId(target)),
      mutate(request) {
        const metadata = ifKnown(() => request.object().metadata);
        const finalizer = finalizers.get(resourceId(request));
        if (!metadata || !finalizer || metadata.finalizers?.includes(finalizer)) return;
        metadata.finalizers = [...(metadata.finalizers ?? []), finalizer];
      },
    };
  },
};
