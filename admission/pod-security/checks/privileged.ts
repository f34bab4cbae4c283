import type { Check, Inspect } from '../check.ts';
import { named } from '../wording.ts';

const inspect: Inspect = ({ containers }) => {
  const guilty = containers.filter(({ securityContext }) => securityContext?.privileged);
  return guilty.length > 0 ? `${named('container', guilty)} must not set securityContext.privileged=true` : undefined;
};

/** A privileged container is root on the node. */
export const privileged: Check = {
  id: 'privileged',
  level: 'baseline',
  reason: 'privileged',
  revisions: [{ since: 0, inspect }],
};
