import type { Check, Inspect } from '../check.ts';
import { named } from '../wording.ts';

const inspect: Inspect = ({ spec }) => {
  const guilty = spec.volumes?.filter(({ hostPath }) => hostPath);
  return guilty?.length ? named('volume', guilty) : undefined;
};

/** A path on the node can lead to its credentials or its container runtime. */
export const hostPathVolumes: Check = {
  id: 'hostPathVolumes',
  level: 'baseline',
  reason: 'hostPath volumes',
  revisions: [{ since: 0, inspect }],
};
