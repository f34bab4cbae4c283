import type { Node } from 'kubernetes-types/core/v1.js';
import { getOwn } from '../../../kube/json.ts';
import type { Attributes } from '../../plugin.ts';
import { quote } from '../shared/refusals.ts';
import { changes, leavesAlone } from '../shared/requests.ts';
import type { Rule } from './rule.ts';

const RESERVED_DOMAIN = /^([^/]*\.)?(kubernetes|k8s)\.io\//;
const KUBELET_DOMAIN = /^([^/]*\.)?(kubelet|node)\.kubernetes\.io\//;
const KUBELET_LABELS = new Set([
  'beta.kubernetes.io/arch',
  'beta.kubernetes.io/instance-type',
  'beta.kubernetes.io/os',
  'failure-domain.beta.kubernetes.io/region',
  'failure-domain.beta.kubernetes.io/zone',
  'kubernetes.io/arch',
  'kubernetes.io/hostname',
  'kubernetes.io/os',
  'topology.kubernetes.io/region',
  'topology.kubernetes.io/zone',
]);

/** A kubelet may write its own Node, but nothing there that would steer workloads to it. */
export const restrictNode: Rule = ({ request, node, deny }) => {
  const notAllowed = (what: string) => deny(`node ${quote(node)} is not allowed to ${what}`);
  const configSource = () => request.object<Node>().spec?.configSource;
  if (request.name !== node) return notAllowed(`modify node ${quote(request.name)}`);

  if (request.operation === 'CREATE') {
    if (configSource()) return notAllowed('create pods with a non-nil configSource');
    const labels = forbiddenLabels(request);
    return labels ? notAllowed(`set the following labels: ${labels}`) : undefined;
  }
  if (request.operation !== 'UPDATE') return;
  if (changes(request, 'spec.configSource') && configSource()) {
    return notAllowed('update configSource to a new non-nil configSource');
  }
  if (changes(request, 'spec.taints')) return notAllowed('modify taints');
  if (changes(request, 'metadata.ownerReferences')) return notAllowed('modify ownerReferences');
  const labels = leavesAlone(request, 'metadata.labels') ? '' : forbiddenLabels(request);
  return labels ? deny(`is not allowed to modify labels: ${labels}`) : undefined;
};

/** The reserved labels that the request adds, changes or removes, as the message lists them. */
function forbiddenLabels(request: Attributes): string {
  const labels = request.object().metadata?.labels;
  const old = request.operation === 'UPDATE' ? request.oldObject().metadata?.labels : undefined;
  return Object.keys({ ...old, ...labels })
    .filter((key) => getOwn(labels, key) !== getOwn(old, key))
    .filter((key) => RESERVED_DOMAIN.test(key) && !KUBELET_DOMAIN.test(key) && !KUBELET_LABELS.has(key))
    .sort()
    .join(', ');
}
