import type { PersistentVolumeClaim } from 'kubernetes-types/core/v1.js';
import { ifKnown } from '../missing-evidence.ts';
import type { Plugin } from '../plugin.ts';
import { STORAGE_CLASSES, storageClassOf } from './shared/claims.ts';
import { defaultClassName } from './shared/default-class.ts';
import { on } from './shared/requests.ts';

const IS_DEFAULT = ['storageclass.kubernetes.io/is-default-class', 'storageclass.beta.kubernetes.io/is-default-class'];

/** Gives the default StorageClass to a new claim that names none. */
export const defaultStorageClass: Plugin = {
  name: 'DefaultStorageClass',
  onByDefault: true,
  reads: [STORAGE_CLASSES],
  create: () => ({
    handles: on('persistentvolumeclaims', 'CREATE'),
    mutate(request, { cluster }) {
      const claim = ifKnown(() => request.object<PersistentVolumeClaim>());
      if (!claim || storageClassOf(claim) !== undefined) return;
      const storageClassName = defaultClassName(cluster.list(STORAGE_CLASSES, ''), ...IS_DEFAULT);
      if (storageClassName) claim.spec = { ...claim.spec, storageClassName };
    },
  }),
};
