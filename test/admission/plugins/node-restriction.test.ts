// The differential test covers the rules that a default v1.34 server can show. These are the rest.
import { expect, test } from 'vitest';
import { BOOTSTRAP_RBAC, manifest, pod, UNSEEN } from '../support.ts';
import { judge } from './judge.ts';

const user = { username: 'system:node:one', groups: ['system:nodes'] };
const node = (labels) => manifest('v1', 'Node', 'one', { metadata: { uid: 'n', labels } });
const claim = (phase) => manifest('v1', 'PersistentVolumeClaim', 'data', { status: { phase } });
const volumes = [{ projected: { sources: [{ podCertificate: { signerName: 'example.com/web' } }] } }];
const CLUSTER = [
  node(),
  pod({ nodeName: 'one', serviceAccountName: 'default', volumes }, { uid: 'p' }),
  pod({ nodeName: 'two' }, { name: 'theirs', uid: 't' }),
  manifest('v1', 'ServiceAccount', 'default', { metadata: { uid: 's' } }),
  ...BOOTSTRAP_RBAC,
];
const certificate = (fields) => {
  const named = {
    nodeName: 'one',
    nodeUID: 'n',
    podName: 'web',
    podUID: 'p',
    serviceAccountName: 'default',
    serviceAccountUID: 's',
  };
  const spec = { ...named, signerName: 'example.com/web', ...fields };
  return { object: manifest('certificates.k8s.io/v1beta1', 'PodCertificateRequest', 'request', { spec }) };
};
const unseen = (resource, fields) => ({ object: UNSEEN, old: UNSEEN, resource, name: 'one', ...fields });
const lease = { group: 'coordination.k8s.io', namespace: 'kube-node-lease' };

test.each([
  [unseen('nodes', { user: { username: 'system:node:two' } }), 'allow'],
  [
    unseen('nodes', { user: { ...user, username: 'system:node:' } }),
    '403 could not determine node from user "system:node:"',
  ],
  [unseen('nodes', { subresource: 'status', patch: { status: { conditions: [] } } }), 'allow'],
  [unseen('nodes'), 'unknown'],
  [unseen('leases', lease), 'allow'],
  [
    unseen('leases', { ...lease, name: 'two' }),
    '403 can only access node lease with the same name as the requesting node',
  ],
  [
    { object: node({ 'k8s.io/b': '', 'k8s.io/a': '', 'kubernetes.io/os': '' }) },
    '403 node "one" is not allowed to set the following labels: k8s.io/a, k8s.io/b',
  ],
  [
    { object: pod({}, { name: 'theirs' }), subresource: 'eviction' },
    '403 node one can only evict pods with spec.nodeName set to itself',
  ],
  [
    { old: claim('Pending'), object: claim('Bound'), subresource: 'status' },
    '403 node "one" is not allowed to update fields other than status.quantity and status.conditions: status.phase',
  ],
  [certificate(), 'allow'],
  [
    certificate({ nodeName: 'two' }),
    '403 PodCertificateRequest.Spec.NodeName="two", which is not the requesting node "one"',
  ],
  [
    certificate({ podName: 'theirs', podUID: 't' }),
    '403 pod "shop/theirs" is not running on node "one" named in the PodCertificateRequest',
  ],
  [
    certificate({ podUID: 'old' }),
    '500 PodCertificateRequest for pod "shop/web" contains pod UID ("old") which differs from running pod "p"',
  ],
  [
    certificate({ podName: 'gone' }),
    '500 while retrieving pod "shop/gone" named in the PodCertificateRequest: pod "gone" not found',
  ],
  [
    certificate({ signerName: 'example.com/db' }),
    '403 pod "shop/web" does not mount a podCertificate projected volume for signer "example.com/db"',
  ],
])('NodeRestriction: %#', (request, expected) => {
  expect(judge('NodeRestriction', { user, ...request }, CLUSTER, { minor: 37 })).toBe(expected);
});
