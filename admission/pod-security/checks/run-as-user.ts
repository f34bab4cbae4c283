import { type Check, exceptInUserNamespace, type Inspect } from '../check.ts';
import { setters } from '../wording.ts';

const inspect: Inspect = (pod) => {
  const found = setters(
    pod,
    (context) => context.runAsUser,
    (uid) => uid === 0,
  );
  return found && `${found.who} must not set runAsUser=0`;
};

/** Nothing may ask for root by number. */
export const runAsUser: Check = {
  id: 'runAsUser',
  level: 'restricted',
  reason: 'runAsUser=0',
  revisions: [
    { since: 23, inspect },
    { since: 35, inspect: exceptInUserNamespace(inspect) },
  ],
};
