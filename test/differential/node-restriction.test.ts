import { expect, test } from 'vitest';
import { signingRequest } from '../admission/plugins/signing-request.ts';
import { grant, manifest, pod, rule } from '../admission/support.ts';
import { create, patch, remove } from '../support/api-client.ts';
import { API_SERVER } from '../support/api-server.ts';
import { differential, namespace } from '../support/differential.ts';
import { has } from '../support/needs.ts';

const as = { username: 'system:node:one', groups: ['system:nodes'] };
const node = (name, fields) => manifest('v1', 'Node', name, fields);
const lease = (name, namespace) => manifest('coordination.k8s.io/v1', 'Lease', name, { metadata: { namespace } });
const csiNode = (name) => manifest('storage.k8s.io/v1', 'CSINode', name, { spec: { drivers: [] } });
const slice = (name, nodeName) =>
  manifest('resource.k8s.io/v1', 'ResourceSlice', name, {
    spec: { nodeName, driver: 'gpu.example.com', pool: { name, resourceSliceCount: 1 } },
  });
const storage = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const claim = manifest('v1', 'PersistentVolumeClaim', 'data', { spec: { ...storage, volumeName: 'disk' } });
const driver = (name, audience) =>
  manifest('storage.k8s.io/v1', 'CSIDriver', name, { spec: { tokenRequests: [{ audience }] } });
const volumes = (...sources) => ({ volumes: sources.map((source, index) => ({ name: `v${index}`, ...source })) });
const tokenFor = (audience) => ({ projected: { sources: [{ serviceAccountToken: { path: 't', audience } }] } });

const uses = volumes(
  tokenFor('vault'),
  { csi: { driver: 'inline.example.com' } },
  { persistentVolumeClaim: { claimName: 'data' } },
);
const mine = pod({ nodeName: 'one', ...uses }, { name: 'mine' });
const broken = pod(
  { nodeName: 'one', ...volumes({ persistentVolumeClaim: { claimName: 'gone' } }, { csi: { driver: 'gone' } }) },
  { name: 'broken' },
);
const theirs = pod({ nodeName: 'two' }, { name: 'theirs' });
const account = manifest('v1', 'ServiceAccount', 'default');

const setup = [
  ...namespace('shop'),
  ...grant('nodes-write', 'system:nodes', [rule('create update patch delete', '*', '*')]),
  ...grant('nodes-audience', 'system:nodes', [rule('request-serviceaccounts-token-audience', '', 'granted')]),
  node('one', { metadata: { labels: { 'node-role.kubernetes.io/edge': '' } } }),
  node('two'),
  driver('inline.example.com', 'inline'),
  driver('ebs.csi.aws.com', 'migrated'),
  manifest('v1', 'PersistentVolume', 'disk', {
    spec: { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, awsElasticBlockStore: { volumeID: 'vol-1' } },
  }),
  claim,
  mine,
  broken,
  theirs,
  slice('theirs', 'two'),
];

/** Each server draws its own uids, so these are filled in just before the requests. */
const uids = { one: {}, mine: {}, broken: {}, theirs: {} };
const uidOf = (name) => ({ toJSON: () => uids[name] });
async function learnUids(server) {
  for (const name in uids) {
    const path = name === 'one' ? '/api/v1/nodes/one' : `/api/v1/namespaces/shop/pods/${name}`;
    uids[name] = (await server.must({ path })).metadata.uid;
  }
  return (await server.request({ ...token('mine', 'migrated'), as })).code === 201;
}

const token = (name, ...audiences) => ({
  ...create(account),
  path: '/api/v1/namespaces/shop/serviceaccounts/default/token',
  note: `${name} ${audiences}`,
  body: {
    apiVersion: 'authentication.k8s.io/v1',
    kind: 'TokenRequest',
    spec: { audiences, boundObjectRef: name && { apiVersion: 'v1', kind: 'Pod', name, uid: uidOf(name) } },
  },
});
const owner = (fields) => ({
  apiVersion: 'v1',
  kind: 'Node',
  name: 'one',
  uid: uidOf('one'),
  controller: true,
  ...fields,
});
const mirror = (spec, ownerReferences = [owner()]) =>
  create(pod({ nodeName: 'one', ...spec }, { annotations: { 'kubernetes.io/config.mirror': 'x' }, ownerReferences }), {
    dryRun: true,
  });
const status = (object, body) => patch(object, 'merge', body, { subresource: 'status', dryRun: true });
const editNode = (body) => patch(node('one'), 'merge', body, { dryRun: true });
const label = (key, value = 'x') => editNode({ metadata: { labels: { [key]: value } } });

const requests = [
  token(undefined),
  token('theirs'),
  token('mine'),
  token('mine', 'a', 'b'),
  ...['vault', 'inline', 'migrated', 'granted', 'other'].map((audience) => token('mine', audience)),
  token('broken', 'other'),
  mirror({}),
  mirror({}, [owner(), { apiVersion: 'v1', kind: 'ConfigMap', name: 'c', uid: 'c' }]),
  mirror({}, [owner({ controller: false })]),
  mirror({}, [owner({ blockOwnerDeletion: true })]),
  mirror(volumes({ csi: { driver: 'd' } })),
  mirror(volumes({ persistentVolumeClaim: { claimName: 'data' } })),
  mirror(volumes({ ephemeral: { volumeClaimTemplate: { spec: storage } } })),
  mirror(volumes({ glusterfs: { endpoints: 'e', path: 'p' } })),
  mirror(volumes({ projected: { sources: [{ configMap: { name: 'c' } }] } })),
  mirror(volumes({ hostPath: { path: '/etc' } })),
  patch(mine, 'merge', { metadata: { labels: { a: 'b' } } }, { dryRun: true }),
  patch(mine, 'strategic', {}, { subresource: 'resize', dryRun: true }),
  status(mine, { status: { message: 'fine' } }),
  status(theirs, { status: { message: 'fine' } }),
  remove(mine, { dryRun: true }),
  remove(theirs, { dryRun: true }),
  ...['team', 'kubernetes.io/os', 'a.node.kubernetes.io/b', 'kubernetes.io/role', 'x.k8s.io/y', 'notk8s.io/y'].map(
    (key) => label(key),
  ),
  label('node-role.kubernetes.io/edge', null),
  editNode({ metadata: { ownerReferences: [{ apiVersion: 'v1', kind: 'Namespace', name: 'shop', uid: 'u' }] } }),
  editNode({ spec: { taints: [] } }),
  remove(node('two'), { dryRun: true }),
  status(claim, { status: { capacity: { storage: '2Gi' } } }),
  patch(claim, 'merge', { metadata: { labels: { a: 'b' } } }, { dryRun: true }),
  create(lease('one', 'kube-node-lease')),
  create(lease('one', 'shop')),
  create(csiNode('one')),
  create(csiNode('two')),
  create(slice('mine', 'one')),
  create(slice('other', 'two')),
  remove(slice('theirs', 'two')),
  create(signingRequest('own', 'kubernetes.io/kubelet-serving', 'system:node:one')),
  create(signingRequest('other', 'kubernetes.io/kubelet-serving', 'system:node:two')),
  create(signingRequest('custom', 'example.com/signer', 'system:node:two')),
];

test.skipIf(!has(...API_SERVER))(
  'NodeRestriction answers a kubelet as the real server does',
  async () => {
    const { real, replayed } = await differential({
      setup,
      change: { enableAdmissionPlugins: ['NodeRestriction'] },
      requests: requests.map((request) => ({ ...request, as })),
      ready: learnUids,
      changeReady: learnUids,
    });
    expect(replayed).toEqual(real);
    expect(real.filter(({ verdict }) => verdict === 'allow')).toHaveLength(19);
  },
  120_000,
);
