import type { CertificateSigningRequest } from 'kubernetes-types/certificates/v1.js';
import { subjectOf } from '../shared/csr-subject.ts';
import { quote } from '../shared/refusals.ts';
import { changes } from '../shared/requests.ts';
import type { Rule } from './rule.ts';

export const restrictLease: Rule = ({ request, node, deny }) => {
  if (request.namespace !== 'kube-node-lease')
    return deny('can only access leases in the "kube-node-lease" system namespace');
  if (request.name !== node) return deny('can only access node lease with the same name as the requesting node');
};

export const restrictCsiNode: Rule = ({ request, node, deny }) =>
  request.name === node ? undefined : deny('can only access CSINode with the same name as the requesting node');

/** The Node authorizer checks updates; it cannot see inside a create or a delete of many. */
export const restrictResourceSlice: Rule = ({ request, node, deny }) => {
  if (request.operation === 'UPDATE') return;
  type Slice = { spec?: { nodeName?: string } };
  const slice = request.operation === 'CREATE' ? request.object<Slice>() : request.oldObject<Slice>();
  if (slice.spec?.nodeName === node) return;
  return deny(
    `can only ${request.operation.toLowerCase()} ResourceSlice with the same NodeName as the requesting node`,
  );
};

const KUBELET_SIGNERS = ['kubernetes.io/kubelet-serving', 'kubernetes.io/kube-apiserver-client-kubelet'];

export const restrictSigningRequest: Rule = ({ request, settings, node, deny }) => {
  const isChecked = settings.minor >= 31 && !settings.featureGates.AllowInsecureKubeletCertificateSigningRequests;
  if (!isChecked || request.operation !== 'CREATE') return;
  const { spec } = request.object<CertificateSigningRequest>();
  if (!KUBELET_SIGNERS.includes(spec?.signerName)) return;
  const subject = subjectOf(spec.request);
  if ('error' in subject) return deny(`unable to parse csr: ${subject.error}`);
  if (subject.commonName !== `system:node:${node}`)
    return deny(`can only create a node CSR with CN=system:node:${node}`);
};

/** All of a claim but the parts of its status in which a kubelet reports a resize. */
const CLAIM_FIELDS = [
  'metadata.annotations',
  'metadata.finalizers',
  'metadata.labels',
  'metadata.ownerReferences',
  'spec',
  'status.accessModes',
  'status.currentVolumeAttributesClassName',
  'status.modifyVolumeStatus',
  'status.phase',
];

export const restrictClaim: Rule = ({ request, node, deny }) => {
  if (request.subresource !== 'status') return deny('may only update PVC status');
  const changed = CLAIM_FIELDS.filter((path) => changes(request, path));
  if (!changed.length) return;
  // The server ends with a diff of its internal structs, for which the paths stand in.
  return deny(
    `node ${quote(node)} is not allowed to update fields other than status.quantity and status.conditions: ${changed.join(', ')}`,
  );
};
