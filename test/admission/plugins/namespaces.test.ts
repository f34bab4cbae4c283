import { expect, test } from 'vitest';
import { admit, fakeContext, fakeRequest, manifest, pod, UNSEEN } from '../support.ts';
import { judge, pluginNamed } from './judge.ts';

const namespace = (name, phase = 'Active') => manifest('v1', 'Namespace', name, { status: { phase } });
const terminating = [namespace('shop', 'Terminating')];
const NOT_FOUND = '404 namespaces "shop" not found';

test.each([
  ['a create in a missing namespace', { object: pod() }, [], NOT_FOUND, NOT_FOUND],
  ['a delete in a missing namespace', { old: pod() }, [], 'allow', NOT_FOUND],
  [
    'a create in a terminating one',
    { object: pod() },
    terminating,
    '403 unable to create new content in namespace shop because it is being terminated',
    'allow',
  ],
  ['an update in a terminating one', { object: UNSEEN, old: pod() }, terminating, 'allow', 'allow'],
  ['an exec', { object: pod(), operation: 'CONNECT', subresource: 'exec' }, [], 'allow', 'allow'],
  [
    'deleting kube-system',
    { old: namespace('kube-system'), namespace: 'kube-system' },
    [],
    '403 this namespace may not be deleted',
    'allow',
  ],
  ['creating the namespace', { object: namespace('shop'), namespace: 'shop' }, [], 'allow', 'allow'],
])('%s', (_, request, objects, lifecycle, exists) => {
  expect([judge('NamespaceLifecycle', request, objects), judge('NamespaceExists', request, objects)]).toEqual([
    lifecycle,
    exists,
  ]);
});

test('a provisioned namespace exists from the first real create on, with its default service account', () => {
  const memories = new Map();
  const codeOf = (request) => {
    const context = fakeContext(undefined, { memories });
    const chain = ['NamespaceAutoProvision', 'NamespaceLifecycle', 'ServiceAccount'];
    return chain
      .map((name) => admit(pluginNamed(name), fakeRequest({ object: pod(), ...request }), context))
      .find(Boolean)?.code;
  };
  const requests = [{ dryRun: true }, { old: pod() }, {}, { dryRun: true }, { old: pod() }];
  expect(requests.map(codeOf)).toEqual([404, 404, undefined, undefined, undefined]);
});

test("where no input shows the namespace, the real server's answer stands in for it", () => {
  const answers = (recordedRefusal) =>
    ['NamespaceLifecycle', 'NamespaceExists'].map((name) =>
      judge(name, { object: pod(), recordedRefusal }, [], { unseen: ['namespaces'] }),
    );
  expect(answers()).toEqual(['allow', 'allow']);
  expect(answers({ code: 404, message: 'namespaces "shop" not found' })).toEqual(['unknown', NOT_FOUND]);
});
