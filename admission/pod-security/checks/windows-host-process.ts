import type { Check, Inspect } from '../check.ts';
import { setters } from '../wording.ts';

const inspect: Inspect = (pod) => {
  const found = setters(pod, (context) => context.windowsOptions?.hostProcess, Boolean);
  return found && `${found.who} must not set securityContext.windowsOptions.hostProcess=true`;
};

/** A host process is the privileged container of Windows. */
export const windowsHostProcess: Check = {
  id: 'windowsHostProcess',
  level: 'baseline',
  reason: 'hostProcess',
  revisions: [{ since: 0, inspect }],
};
