import { type Check, exceptInUserNamespace, type Inspect } from '../check.ts';
import { named, setters } from '../wording.ts';

const inspect: Inspect = (pod) => {
  const explicit = setters(
    pod,
    (context) => context.runAsNonRoot,
    (isSet) => !isSet,
  );
  if (explicit) return `${explicit.who} must not set securityContext.runAsNonRoot=false`;
  if (pod.spec.securityContext?.runAsNonRoot) return undefined;
  const unset = pod.containers.filter(({ securityContext }) => !securityContext?.runAsNonRoot);
  return unset.length > 0
    ? `pod or ${named('container', unset)} must set securityContext.runAsNonRoot=true`
    : undefined;
};

/** The kubelet must refuse an image that runs as root. The pod's setting covers containers without their own. */
export const runAsNonRoot: Check = {
  id: 'runAsNonRoot',
  level: 'restricted',
  reason: 'runAsNonRoot != true',
  revisions: [
    { since: 0, inspect },
    { since: 35, inspect: exceptInUserNamespace(inspect) },
  ],
};
