import { rootCertificates } from 'node:tls';
import { expect, test } from 'vitest';
import { signingRequest } from '../admission/plugins/signing-request.ts';
import { grant, manifest, pod, rule } from '../admission/support.ts';
import { create, patch } from '../support/api-client.ts';
import { API_SERVER } from '../support/api-server.ts';
import { analyze, differential, namespace } from '../support/differential.ts';
import { has } from '../support/needs.ts';

const GROUP = 'certificates.k8s.io';
const SIGNERS = ['a.example/one', 'a.example/two', 'b.example/one', 'c.example/one'];
const nameOf = (signer) => signer.replace('/', '-');
const signers = (...names) => grant('signers', 'bob', [rule('approve sign attest', GROUP, 'signers', ...names)]);
const csrs = SIGNERS.map((signer) => signingRequest(nameOf(signer), signer));
const bundle = (signerName, name) =>
  manifest(`${GROUP}/v1beta1`, 'ClusterTrustBundle', signerName ? `${signerName.replace('/', ':')}:${name}` : name, {
    spec: { signerName, trustBundle: rootCertificates[0] },
  });
const condition = (type) => ({ status: { conditions: [{ type, status: 'True' }] } });

const settings = manifest('v1', 'ConfigMap', 'settings');
const ownedBy = (apiVersion, kind, blockOwnerDeletion = true) => ({
  metadata: { ownerReferences: [{ apiVersion, kind, name: 'owner', uid: 'u', blockOwnerDeletion }] },
});
const child = (...owner) => create(manifest('v1', 'ConfigMap', 'child', ownedBy(...owner)));
const definition = manifest('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'geese.example.com', {
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Goose', plural: 'geese' },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
  },
});

const strict = (fields) =>
  manifest('v1', 'ServiceAccount', 'strict', {
    secrets: [{ name: 'listed' }],
    imagePullSecrets: [{ name: 'listed' }],
    ...fields,
  });
const using = (name) => [
  { volumes: [{ name: 'v', secret: { secretName: name } }] },
  { imagePullSecrets: [{ name }] },
  {
    initContainers: [
      { name: 'init', image: 'i', env: [{ name: 'A', valueFrom: { secretKeyRef: { name, key: 'k' } } }] },
    ],
  },
  { containers: [{ name: 'app', image: 'i', envFrom: [{ secretRef: { name } }] }] },
];
const debugged = pod({ serviceAccountName: 'strict' }, { name: 'debugged' });
const debug = (name) => ({
  spec: { ephemeralContainers: [{ name: 'sh', image: 'i', envFrom: [{ secretRef: { name } }] }] },
});
const priorityClass = (name) =>
  manifest('scheduling.k8s.io/v1', 'PriorityClass', name, { value: 5, globalDefault: true });

const requests = [
  ...csrs.flatMap((csr) => [
    patch(csr, 'merge', condition('Approved'), { subresource: 'approval' }),
    patch(csr, 'merge', condition('Failed'), { subresource: 'status' }),
    patch(csr, 'merge', {}, { subresource: 'status' }),
  ]),
  ...[...SIGNERS, undefined].map((signer) => create(bundle(signer, 'new'))),
  patch(bundle(SIGNERS[3], 'old'), 'merge', { metadata: { finalizers: ['example.com/keep'] } }),
  patch(bundle(SIGNERS[3], 'old'), 'merge', { metadata: { labels: { a: 'b' } } }),
  create(signingRequest('admin', 'kubernetes.io/kube-apiserver-client', 'eve', ['dev', 'system:masters'])),
  create(signingRequest('user', 'kubernetes.io/kube-apiserver-client', 'system:masters', ['dev'])),
  create(signingRequest('custom', SIGNERS[0], 'eve', ['system:masters'])),
  patch(settings, 'merge', ownedBy('v1', 'Pod', false)),
  child('v1', 'Pod', false),
  child('v1', 'Pod'),
  child('v1', 'Node'),
  child('v1', 'Nonsense'),
  child('example.com/v1', 'Goose'),
  ...[...using('listed'), ...using('other')].map((spec) => create(pod({ serviceAccountName: 'strict', ...spec }))),
  ...['listed', 'other'].map((name) =>
    patch(debugged, 'strategic', debug(name), { subresource: 'ephemeralcontainers' }),
  ),
  create(priorityClass('second')),
];

test.skipIf(!has(...API_SERVER))(
  'the plugins that check permissions answer as the real server does',
  async () => {
    const { before, real, replayed, files } = await differential({
      server: { featureGates: { ClusterTrustBundle: true }, flags: [`--runtime-config=${GROUP}/v1beta1=true`] },
      setup: [
        ...namespace('shop'),
        definition,
        ...grant('write', 'bob', [rule('create patch', '*', '*')]),
        ...grant(
          'finalize',
          'bob',
          [rule('update', 'example.com', 'geese/finalizers'), rule('update', '', 'nodes/finalizers')],
          'shop',
        ),
        ...signers('c.example/one'),
        ...csrs,
        bundle(SIGNERS[3], 'old'),
        settings,
        strict(),
        debugged,
      ],
      change: {
        enableAdmissionPlugins: ['OwnerReferencesPermissionEnforcement'],
        manifests: [
          signers('a.example/one', 'b.example/*')[0],
          strict({ metadata: { annotations: { 'kubernetes.io/enforce-mountable-secrets': 'true' } } }),
          priorityClass('first'),
        ],
      },
      requests: requests.map((request) => ({ ...request, user: 'bob', dryRun: true })),
    });
    expect(replayed).toEqual(real);

    // The scenario leaves CertificateSubjectRestriction alone, so only `as-is` makes it judge.
    const asIs = await analyze(files, [
      'audit.jsonl',
      '--state',
      'state.json',
      '--scenario',
      'as-is',
      '--kubernetes-version',
      '1.34',
    ]);
    const judged = asIs.filter(({ user }) => user === 'bob');
    expect(judged.map(({ message }) => message)).toEqual(before.map(({ message }) => message));
    expect(judged.filter(({ plugin }) => plugin === 'CertificateSubjectRestriction')).toHaveLength(1);
  },
  120_000,
);
