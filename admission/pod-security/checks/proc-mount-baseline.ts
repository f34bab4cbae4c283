import { type Check, exceptInUserNamespace, type Inspect } from '../check.ts';
import { named, offenders, quoted } from '../wording.ts';

export const inspectProcMount: Inspect = ({ containers }) => {
  const found = offenders(containers, ({ securityContext }) => {
    const type = securityContext?.procMount ?? 'Default';
    return type === 'Default' ? undefined : [type];
  });
  return (
    found && `${named('container', found.guilty)} must not set securityContext.procMount to ${quoted(found.values)}`
  );
};

/** The runtime masks the parts of /proc that reveal or change the node. */
export const procMountBaseline: Check = {
  id: 'procMount',
  level: 'baseline',
  reason: 'procMount',
  revisions: [
    { since: 0, inspect: inspectProcMount },
    { since: 35, inspect: exceptInUserNamespace(inspectProcMount) },
  ],
};
