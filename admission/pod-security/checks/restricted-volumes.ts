import type { Volume } from '../../../kube/pod.ts';
import type { Check, Inspect } from '../check.ts';
import { named, plural, quoted, sortedSet, uses } from '../wording.ts';
import { hostPathVolumes } from './host-path-volumes.ts';

const ALLOWED = [
  'configMap',
  'csi',
  'downwardAPI',
  'emptyDir',
  'ephemeral',
  'image',
  'persistentVolumeClaim',
  'projected',
  'secret',
] as const;

const typeOf = (volume: Volume) => Object.entries(volume).find(([key, source]) => key !== 'name' && source)?.[0];

const inspect: Inspect = ({ spec }) => {
  const guilty = spec.volumes?.filter((volume) => !ALLOWED.some((type) => volume[type]));
  if (!guilty?.length) return undefined;
  const types = sortedSet(guilty.map((volume) => typeOf(volume) ?? 'unknown'));
  return `${named('volume', guilty)} ${uses(guilty)} ${plural('restricted volume type', types)} ${quoted(types)}`;
};

/** Storage comes through claims and CSI, which an administrator controls, never from a driver named in the pod. */
export const restrictedVolumes: Check = {
  id: 'restrictedVolumes',
  level: 'restricted',
  reason: 'restricted volume types',
  revisions: [{ since: 0, inspect }],
  overrides: hostPathVolumes,
  narrow: (detail) => ({ detail: /^(.*) uses? restricted volume types? .*"hostPath"/.exec(detail)?.[1] }),
};
