import { type Check, exceptOnWindows, type Inspect } from '../check.ts';
import { named } from '../wording.ts';

const inspect: Inspect = ({ containers }) => {
  const guilty = containers.filter(({ securityContext }) => securityContext?.allowPrivilegeEscalation !== false);
  if (guilty.length === 0) return undefined;
  return `${named('container', guilty)} must set securityContext.allowPrivilegeEscalation=false`;
};

/** A setuid binary would let a process gain more than it started with. Unset means allowed. */
export const allowPrivilegeEscalation: Check = {
  id: 'allowPrivilegeEscalation',
  level: 'restricted',
  reason: 'allowPrivilegeEscalation != false',
  revisions: [
    { since: 8, inspect },
    { since: 25, inspect: exceptOnWindows(inspect) },
  ],
};
