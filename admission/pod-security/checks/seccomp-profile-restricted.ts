import { type Check, exceptOnWindows, type Inspect } from '../check.ts';
import { named } from '../wording.ts';
import { inspectSeccompFields, seccompProfileBaseline } from './seccomp-profile-baseline.ts';

const inspect: Inspect = (pod) => {
  const explicit = inspectSeccompFields(pod);
  if (explicit || pod.spec.securityContext?.seccompProfile) return explicit;
  const unset = pod.containers.filter(({ securityContext }) => !securityContext?.seccompProfile);
  if (unset.length === 0) return undefined;
  return `pod or ${named('container', unset)} must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost"`;
};

/** Every container needs a seccomp profile, its own or the pod's. */
export const seccompProfileRestricted: Check = {
  id: 'seccompProfile_restricted',
  level: 'restricted',
  reason: 'seccompProfile',
  revisions: [
    { since: 19, inspect },
    { since: 25, inspect: exceptOnWindows(inspect) },
  ],
  overrides: seccompProfileBaseline,
  narrow: (detail) => ({ detail: detail.startsWith('pod or ') ? undefined : detail }),
};
