import { APPARMOR_ANNOTATION } from '../../../kube/create.ts';
import type { Check, Inspect } from '../check.ts';
import { plural, quoted, setters, sortedSet } from '../wording.ts';
import { isUnconfined } from './seccomp-profile-baseline.ts';

const REASON = 'forbidden AppArmor profile';

const inspect: Inspect = (pod) => {
  const fields = setters(pod, (context) => context.appArmorProfile, isUnconfined);
  const annotations: string[] = [];
  for (const key in pod.annotations) {
    const value = pod.annotations[key];
    if (!key.startsWith(APPARMOR_ANNOTATION) || !value || /^(runtime\/default$|localhost\/)/.test(value)) continue;
    annotations.push(`${key}=${JSON.stringify(value)}`);
  }
  if (!fields && annotations.length === 0) return undefined;
  const who = [fields?.who, annotations.length > 0 && plural('annotation', annotations)].filter(Boolean).join(' and ');
  const types = sortedSet(fields?.values.map(({ type }) => type) ?? []);
  return `${who} must not set AppArmor profile type to ${quoted([...types, ...annotations.sort()])}`;
};

/** The runtime's AppArmor profile may be swapped for one on the node, but not turned off, by field or annotation. */
export const appArmorProfile: Check = {
  id: 'appArmorProfile',
  level: 'baseline',
  reason: REASON,
  reasonFor: (detail) => (/ type to ".*[^\\]", "/.test(detail) ? `${REASON}s` : REASON),
  revisions: [{ since: 0, inspect }],
};
