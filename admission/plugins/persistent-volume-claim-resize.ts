import type { PersistentVolumeClaim } from 'kubernetes-types/core/v1.js';
import type { StorageClass } from 'kubernetes-types/storage/v1.js';
import { parseQuantity } from '../../kube/quantity.ts';
import { resourceOf } from '../../kube/resources.ts';
import { rootOf } from '../field.ts';
import type { Plugin } from '../plugin.ts';
import { STORAGE_CLASSES, storageClassOf } from './shared/claims.ts';
import { forbiddenFor, refuse } from './shared/refusals.ts';
import { leavesAlone, on } from './shared/requests.ts';

const CLASS_FIELDS = [
  'allowVolumeExpansion',
  'allowedTopologies',
  'mountOptions',
  'parameters',
  'provisioner',
  'reclaimPolicy',
  'volumeBindingMode',
];

const sizeOf = ({ spec }: PersistentVolumeClaim) => parseQuantity(spec?.resources?.requests?.storage ?? 0);

/** Lets a claim grow only if it is bound and its StorageClass allows expansion. */
export const persistentVolumeClaimResize: Plugin = {
  name: 'PersistentVolumeClaimResize',
  onByDefault: true,
  reads: [STORAGE_CLASSES],
  refusals: {
    validate: forbiddenFor(/Only bound persistent volume claims /, /only dynamically provisioned pvc can be resized /),
  },
  create: () => ({
    handles: on('persistentvolumeclaims', 'UPDATE'),
    validate(request, { cluster }) {
      if (leavesAlone(request, 'spec.resources')) return;
      const claim = request.object<PersistentVolumeClaim>();
      const old = request.oldObject<PersistentVolumeClaim>();
      if (sizeOf(claim).compare(sizeOf(old)) <= 0) return;
      if (old.status?.phase !== 'Bound') return refuse(request, 'Only bound persistent volume claims can be expanded');

      const name = storageClassOf(claim);
      const keepsClass = name && name === storageClassOf(old);
      if (keepsClass && cluster.get<StorageClass>(STORAGE_CLASSES, '', name)?.allowVolumeExpansion) return;
      return refuse(
        request,
        'only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize',
        name ? `StorageClass ${name} does not allow expansion` : 'a claim without a StorageClass cannot grow',
      );
    },
  }),
  check(manifest) {
    if (resourceOf(manifest) !== STORAGE_CLASSES) return;
    rootOf(manifest, ...CLASS_FIELDS)
      .get('allowVolumeExpansion')
      .optional()
      ?.boolean();
  },
};
