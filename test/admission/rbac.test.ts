import { expect, test } from 'vitest';
import { MissingEvidence } from '../../admission/missing-evidence.ts';
import { authorize } from '../../admission/rbac.ts';
import { BOOTSTRAP_RBAC, fakeCluster, grant, manifest, rule } from './support.ts';

const bob = { username: 'bob', groups: [] };
const getPod = { user: bob, verb: 'get', resource: 'pods', namespace: 'shop', name: 'web' };
const ask = (objects, query, options) =>
  authorize(fakeCluster([...BOOTSTRAP_RBAC, ...objects], options), { ...getPod, ...query });

test.each([
  [rule('get', '', 'pods'), {}, true],
  [rule('*', '*', '*'), { subresource: 'log' }, true],
  [rule('list', '', 'pods'), {}, false],
  [rule('get', 'apps', 'pods'), {}, false],
  [rule('get', '', 'pods'), { subresource: 'log' }, false],
  [rule('get', '', 'pods/*'), { subresource: 'log' }, false],
  [rule('get', '', '*/log'), { subresource: 'log' }, true],
  [rule('get', '', 'pods', 'web'), {}, true],
  [rule('get', '', 'pods', 'web'), { name: '' }, false],
  [rule('get', '*', '*'), { path: '/healthz' }, false],
  [{ verbs: ['get'], nonResourceURLs: ['/healthz/*'] }, { path: '/healthz/etcd' }, true],
  [{ verbs: ['get'], nonResourceURLs: ['/healthz'] }, { path: '/healthz/etcd' }, false],
])('%j for %j: %s', (granted, query, allowed) => {
  expect(ask(grant('r', 'bob', [granted]), query).allowed).toBe(allowed);
});

test('a RoleBinding holds in its namespace, which is also the default for its service accounts', () => {
  const [role, binding] = grant('reader', 'bob', [rule('get', '', 'pods')], 'shop');
  const objects = [role, { ...binding, subjects: [{ kind: 'ServiceAccount', name: 'ci' }] }];
  const user = { username: 'system:serviceaccount:shop:ci' };
  expect(ask(objects, { user }).reason).toBe(
    'RBAC: allowed by RoleBinding "reader/shop" of Role "reader" to ServiceAccount "ci/shop"',
  );
  expect(ask(objects, { user, namespace: 'bank' })).toEqual({ allowed: false, reason: '' });
});

test('a binding to a missing role is the reason for a no', () => {
  const [, binding] = grant('gone', 'bob', []);
  expect(ask([binding]).reason).toBe('RBAC: clusterrole.rbac.authorization.k8s.io "gone" not found');
  expect(() => ask([binding], {}, { unseen: ['clusterroles.rbac.authorization.k8s.io'] })).toThrow(MissingEvidence);
});

test("a scenario's role joins the roles that aggregate it, at any depth", () => {
  const role = (name, into, fields) =>
    manifest('rbac.authorization.k8s.io/v1', 'ClusterRole', name, { metadata: { labels: { into } }, ...fields });
  const gathers = (into) => ({ aggregationRule: { clusterRoleSelectors: [{ matchLabels: { into } }] } });
  const objects = [
    role('admin', 'edit', gathers('admin')),
    role('edit', 'admin', gathers('edit')),
    grant('admin', 'bob', [])[1],
  ];
  expect(ask(objects).allowed).toBe(false);
  expect(ask(objects, {}, { proposed: [role('pods', 'edit', { rules: [rule('get', '', 'pods')] })] }).allowed).toBe(
    true,
  );
});

test('with only the bindings that a log happened to write, a yes is certain and a no is not', () => {
  const cluster = fakeCluster(grant('r', 'bob', [rule('get', '', 'pods')]));
  expect(authorize(cluster, getPod).reason).toBe(
    'RBAC: allowed by ClusterRoleBinding "r" of ClusterRole "r" to User "bob"',
  );
  expect(() => authorize(cluster, { ...getPod, verb: 'delete' })).toThrow(MissingEvidence);
  expect(authorize(fakeCluster(), { ...getPod, user: { username: 'root', groups: ['system:masters'] } }).allowed).toBe(
    true,
  );
});

test('RBAC alone cannot refuse a kubelet what the Node authorizer may grant', () => {
  const user = { username: 'system:node:one', groups: ['system:nodes'] };
  expect(() => ask([], { user })).toThrow(MissingEvidence);
  expect(ask([], { user, resource: 'signers' }).allowed).toBe(false);
});
