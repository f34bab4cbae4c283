import { parseStandard, type Standard } from '../../admission/pod-security/policy.ts';
import { ENFORCE_POLICY } from '../../admission/pod-security/record.ts';
import type { Request } from '../../ingest/types.ts';
import type { Space } from './cluster-state.ts';

const KEY = 'observed-standard';

/** Pod Security notes the level that it enforced in the audit log. That covers cluster defaults, which no label shows. */
export function observeStandard(space: Space, { annotations }: Request): void {
  const standard = parseStandard(annotations[ENFORCE_POLICY]);
  if (standard) space.sections.set(KEY, standard);
}

/** A write to the Namespace may have changed its level. */
export function forgetStandard(space: Space): void {
  space.sections.delete(KEY);
}

/** The level enforced on the namespace's latest pod. */
export function observedStandard(space: Space | undefined): Standard | undefined {
  return space?.sections.get(KEY) as Standard | undefined;
}
