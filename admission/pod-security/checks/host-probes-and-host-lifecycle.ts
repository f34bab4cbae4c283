import type { Container } from '../../../kube/pod.ts';
import type { Check, Inspect } from '../check.ts';
import { named, offenders, plural, quoted, uses } from '../wording.ts';

const REASON = 'probe or lifecycle host';

function hostsOf({ livenessProbe, readinessProbe, startupProbe, lifecycle }: Container): string[] {
  const hosts: string[] = [];
  for (const handler of [livenessProbe, readinessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop]) {
    if (handler?.httpGet?.host) hosts.push(handler.httpGet.host);
    if (handler?.tcpSocket?.host) hosts.push(handler.tcpSocket.host);
  }
  return hosts;
}

const inspect: Inspect = ({ containers }) => {
  const found = offenders(containers, hostsOf);
  if (!found) return undefined;
  // Unlike the other checks, this one lists containers by name.
  const guilty = found.guilty.sort((a, b) => (a.name < b.name ? -1 : 1));
  return `${named('container', guilty)} ${uses(guilty)} ${plural(REASON, found.values)} ${quoted(found.values)}`;
};

/** The kubelet dials a probe's or hook's host from the node, so the field can reach what the pod cannot. */
export const hostProbesAndHostLifecycle: Check = {
  id: 'hostProbesAndHostLifecycle',
  level: 'baseline',
  reason: REASON,
  revisions: [{ since: 34, inspect }],
};
