import type { Container } from '../../../kube/pod.ts';
import type { Check } from '../check.ts';
import { named, offenders, quoted } from '../wording.ts';

export const DEFAULT_CAPABILITIES: ReadonlySet<string> = new Set([
  'AUDIT_WRITE',
  'CHOWN',
  'DAC_OVERRIDE',
  'FOWNER',
  'FSETID',
  'KILL',
  'MKNOD',
  'NET_BIND_SERVICE',
  'SETFCAP',
  'SETGID',
  'SETPCAP',
  'SETUID',
  'SYS_CHROOT',
]);

export function addedBeyond(allowed: ReadonlySet<string>, containers: readonly Container[]): string | undefined {
  const found = offenders(containers, ({ securityContext }) =>
    securityContext?.capabilities?.add?.filter((capability) => !allowed.has(capability)),
  );
  if (!found) return undefined;
  return `${named('container', found.guilty)} must not include ${quoted(found.values)} in securityContext.capabilities.add`;
}

/** A container may add only the capabilities that runtimes grant anyway, less NET_RAW. */
export const capabilitiesBaseline: Check = {
  id: 'capabilities_baseline',
  level: 'baseline',
  reason: 'non-default capabilities',
  revisions: [{ since: 0, inspect: ({ containers }) => addedBeyond(DEFAULT_CAPABILITIES, containers) }],
};
