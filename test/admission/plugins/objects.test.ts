import { expect, test } from 'vitest';
import { BOOTSTRAP_RBAC, grant, manifest, rule, UNSEEN } from '../support.ts';
import { judge, mutated } from './judge.ts';
import { signingRequest } from './signing-request.ts';

const storageClass = (name, fields) => manifest('storage.k8s.io/v1', 'StorageClass', name, fields);
const claim = (storageClassName, storage, phase = 'Bound') =>
  manifest('v1', 'PersistentVolumeClaim', 'data', {
    spec: { storageClassName, resources: { requests: { storage } } },
    status: { phase },
  });
const grow = (name, phase) => ({ old: claim(name, '1Gi', phase), object: claim(name, '2Gi', phase) });
const service = (...externalIPs) => manifest('v1', 'Service', 'web', { spec: { externalIPs } });
const csr = (signerName, status) => ({ ...signingRequest('csr', signerName), status });
const settle = (signer, subresource, status) => ({ old: csr(signer), object: csr(signer, status), subresource });
const bundle = (signerName) =>
  manifest('certificates.k8s.io/v1beta1', 'ClusterTrustBundle', 'roots', { spec: { signerName } });
const owned = (...ownerReferences) => manifest('v1', 'ConfigMap', 'settings', { metadata: { ownerReferences } });
const owner = (kind, blockOwnerDeletion) => ({ apiVersion: 'v1', kind, name: 'owner', uid: 'u', blockOwnerDeletion });
const OWNERS = 'OwnerReferencesPermissionEnforcement';

const CLUSTER = [
  storageClass('elastic', { allowVolumeExpansion: true }),
  storageClass('fixed'),
  ...BOOTSTRAP_RBAC,
  ...grant('mine', 'developer', [
    rule('approve sign attest', 'certificates.k8s.io', 'signers', 'mine.example/*'),
    rule('update', '', 'pods/finalizers'),
  ]),
];

test.each([
  ['PersistentVolumeClaimResize', grow('elastic'), 'allow'],
  [
    'PersistentVolumeClaimResize',
    grow('elastic', 'Pending'),
    '403 Only bound persistent volume claims can be expanded',
  ],
  [
    'PersistentVolumeClaimResize',
    grow('fixed'),
    '403 only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize',
  ],
  [
    'DenyServiceExternalIPs',
    { object: service('192.0.2.1') },
    '403 Use of external IPs is denied by admission control',
  ],
  ['DenyServiceExternalIPs', { object: service('192.0.2.1'), old: service('192.0.2.2', '192.0.2.1') }, 'allow'],
  ['DenyServiceExternalIPs', { object: service(), old: UNSEEN }, 'allow'],
  ['CertificateApproval', settle('mine.example/a', 'approval'), 'allow'],
  [
    'CertificateApproval',
    settle('other.example/a', 'approval'),
    '403 user not permitted to approve requests with signerName "other.example/a"',
  ],
  ['CertificateSigning', settle('other.example/a', 'status'), 'allow'],
  [
    'CertificateSigning',
    settle('other.example/a', 'status', { certificate: 'x' }),
    '403 user not permitted to sign requests with signerName "other.example/a"',
  ],
  ['ClusterTrustBundleAttest', { object: bundle() }, 'allow'],
  [
    'ClusterTrustBundleAttest',
    { object: bundle('other.example/a') },
    '403 user not permitted to attest for signerName "other.example/a"',
  ],
  [
    'CertificateSubjectRestriction',
    { object: signingRequest('csr', 'kubernetes.io/kube-apiserver-client', 'eve', ['system:masters']) },
    '403 use of kubernetes.io/kube-apiserver-client signer with system:masters group is not allowed',
  ],
  [OWNERS, { object: owned(owner('Pod', true)) }, 'allow'],
  [OWNERS, { object: owned(owner('Node', true)), old: owned(owner('Node', true)) }, 'allow'],
  [
    OWNERS,
    { object: owned(), old: owned(owner('Pod')) },
    "403 cannot set an ownerRef on a resource you can't delete: , <nil>",
  ],
  [
    OWNERS,
    { object: owned(owner('Node', true)) },
    "403 cannot set blockOwnerDeletion if an ownerReference refers to a resource you can't set finalizers on: , <nil>",
  ],
  [OWNERS, { object: UNSEEN, resource: 'secrets' }, 'unknown'],
  [OWNERS, { object: UNSEEN, resource: 'secrets', user: { username: 'root', groups: ['system:masters'] } }, 'allow'],
])('%s: %#', (plugin, request, expected) => expect(judge(plugin, request, CLUSTER)).toBe(expected));

test.each([
  [{ metadata: { labels: { a: 'b' } }, spec: { type: 'NodePort' } }, 'allow'],
  [[{ op: 'add', path: '/spec/externalIPsOfOurs', value: 1 }], 'allow'],
  [{ spec: { externalIPs: ['192.0.2.1'] } }, 'unknown'],
  [{ spec: { '$setElementOrder/externalIPs': [] } }, 'unknown'],
  [{ spec: { $patch: 'replace' } }, 'unknown'],
  [{ apiVersion: 'v1', kind: 'Service' }, 'unknown'],
  [[{ op: 'replace', path: '/spec', value: {} }], 'unknown'],
  [[{ op: 'replace', path: '', value: {} }], 'unknown'],
  [[{ op: 'add', path: '/spec/externalIPs/-', value: '192.0.2.1' }], 'unknown'],
])('the patch %j of an unseen object is %s', (patch, expected) => {
  expect(judge('DenyServiceExternalIPs', { object: UNSEEN, old: UNSEEN, resource: 'services', patch })).toBe(expected);
});

test("the default class is the newest, and a scenario's is newer than any", () => {
  const marked = (name, creationTimestamp) =>
    storageClass(name, {
      metadata: { creationTimestamp, annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
    });
  const real = [
    marked('a', '2025-01-01T00:00:00Z'),
    marked('b', '2026-01-01T00:00:00Z'),
    marked('c', '2026-01-01T00:00:00Z'),
    storageClass('d'),
  ];
  const classOf = (name, classes) =>
    mutated('DefaultStorageClass', { object: claim(name) }, classes).spec.storageClassName;
  expect([classOf(undefined, real), classOf(undefined, [...real, marked('z')]), classOf('', real)]).toEqual([
    'b',
    'z',
    '',
  ]);
});

test('an Ingress that names a class in its annotation gets no default', () => {
  const annotations = { 'ingressclass.kubernetes.io/is-default-class': 'true' };
  const classes = [manifest('networking.k8s.io/v1', 'IngressClass', 'nginx', { metadata: { annotations } })];
  const specOf = (metadata) =>
    mutated(
      'DefaultIngressClass',
      { object: manifest('networking.k8s.io/v1', 'Ingress', 'web', { metadata }) },
      classes,
    ).spec;
  expect([specOf(), specOf({ annotations: { 'kubernetes.io/ingress.class': 'x' } })]).toEqual([
    { ingressClassName: 'nginx' },
    undefined,
  ]);
});

test('new claims get a finalizer and new nodes a taint', () => {
  expect(mutated('StorageObjectInUseProtection', { object: claim() }).metadata.finalizers).toEqual([
    'kubernetes.io/pvc-protection',
  ]);
  expect(mutated('TaintNodesByCondition', { object: manifest('v1', 'Node', 'one') }).spec.taints).toEqual([
    { key: 'node.kubernetes.io/not-ready', effect: 'NoSchedule' },
  ]);
});
