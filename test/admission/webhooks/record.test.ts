import { describe, expect, it } from 'vitest';
import { mutatingAdmissionWebhook } from '../../../admission/plugins/mutating-admission-webhook.ts';
import { applyAdapted } from '../../../admission/webhooks/adapt-patch.ts';
import { REFUSALS } from '../../../admission/webhooks/record.ts';
import { fakeCluster, fakeContext, fakeRequest, pod } from '../support.ts';

const add = (path, value) => ({ op: 'add', path, value });
const sidecar = (name) => [add('/spec/containers/-', { name, image: `${name}:1` })];

function called(name, round, index, patch, mutated = Boolean(patch)) {
  const [place, who] = [
    `webhook.admission.k8s.io/round_${round}_index_${index}`,
    { configuration: name, webhook: name },
  ];
  return {
    [`mutation.${place}`]: JSON.stringify({ ...who, mutated }),
    ...(patch && { [`patch.${place}`]: JSON.stringify({ ...who, patch }) }),
  };
}

function replay(auditAnnotations, overrides = { recorded: 'passed' }) {
  const { mutate } = mutatingAdmissionWebhook.create({ minor: 34, featureGates: {} });
  const request = fakeRequest({ object: pod(), auditAnnotations });
  const context = fakeContext(fakeCluster(), overrides);
  const denial = mutate(request, context) ?? mutate(request, { ...context, isReinvocation: true });
  return { denial, containers: request.object().spec.containers, assumptions: context.assumptions };
}

describe('webhooks that were never seen', () => {
  it('patch in the order of their calls, and what they add gets defaults', () => {
    const { containers, assumptions } = replay({
      ...called('a', 1, 2, sidecar('again')),
      ...called('b', 0, 10, sidecar('second')),
      ...called('a', 0, 2, sidecar('first')),
    });
    expect(containers.map(({ name }) => name)).toEqual(['app', 'first', 'second', 'again']);
    expect(containers[1].imagePullPolicy).toBe('IfNotPresent');
    expect(assumptions).toEqual([]);
  });

  it('are said to be assumed where the request never reached them', () => {
    expect(replay(called('a', 0, 0, sidecar('proxy')), {}).assumptions).toContainEqual(
      expect.stringContaining('last injected'),
    );
  });

  it('can be removed by name', () => {
    const cluster = { ...fakeCluster(), isRemoved: (_resource, _namespace, name) => name === 'a' };
    const recorded = { code: 400, message: 'admission webhook "a" denied the request: no' };
    expect(replay(called('a', 0, 0, sidecar('proxy')), { cluster, recorded: 'passed' }).containers).toHaveLength(1);
    expect(replay(called('a', 0, 0), { cluster, recorded }).denial).toBeUndefined();
    expect(replay(called('a', 0, 0), { recorded }).denial).toMatchObject(recorded);
  });

  it.each([
    ['was not logged', called('a', 0, 0, undefined, true)],
    ['was cut short', { 'patch.webhook.admission.k8s.io/round_0_index_0': '{"configuration":"a","patch":[{"op' }],
    ['does not fit', called('a', 0, 0, [{ op: 'remove', path: '/spec/volumes/3' }])],
    ['breaks the object', called('a', 0, 0, [add('/spec/containers', 7)])],
  ])('leave the object unknown when a patch %s', (_, annotations) => {
    expect(() => replay(annotations)).toThrow(expect.objectContaining({ reason: expect.stringContaining('patch') }));
  });
});

it('tells a mutating refusal from a validating one by the annotations', () => {
  const message = 'admission webhook "a" denied the request: no';
  expect([called('a', 0, 0), called('b', 0, 0), {}].map((it) => REFUSALS.mutate.test(message, it))).toEqual([
    true,
    false,
    false,
  ]);
  expect(REFUSALS.validate.test(message)).toBe(true);
});

it.each([
  [
    'keeps the items of a list that it would have started',
    { env: [{ name: 'own' }] },
    add('/env', [{ name: 'new' }]),
    { env: [{ name: 'own' }, { name: 'new' }] },
  ],
  [
    'replaces an item of the same name',
    { env: [{ name: 'a', v: 1 }] },
    add('/env', [{ name: 'a', v: 2 }]),
    { env: [{ name: 'a', v: 2 }] },
  ],
  ['keeps the entries of a map', { labels: { a: 1 } }, add('/labels', { b: 2 }), { labels: { a: 1, b: 2 } }],
  ['still sets any other value whole', { os: { a: 1 } }, add('/os', { b: 2 }), { os: { b: 2 } }],
  ['starts a list that it would have added to', {}, add('/env/-', 1), { env: [1] }],
  ['starts a map that it would have added to', {}, add('/labels/a~1b', 1), { labels: { 'a/b': 1 } }],
  ['appends where its position is past the end', { env: [1] }, add('/env/4', 2), { env: [1, 2] }],
])('a patch written for another object %s', (_, object, operation, wanted) => {
  expect(applyAdapted(object, [operation])).toEqual(wanted);
});
