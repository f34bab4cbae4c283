import { expect, it } from 'vitest';
import { mutatingAdmissionPolicy as plugin } from '../../../admission/plugins/mutating-admission-policy.ts';
import { mutating, rule } from '../../support/extensions.ts';
import { admit, fakeCluster, fakeContext, fakeRequest, pod } from '../support.ts';

const contextOf = (expression, spec) => fakeContext(fakeCluster([], { proposed: mutating('a', [expression], spec) }));
const missing = (text) => expect.objectContaining({ reason: expect.stringContaining(text) });

it('takes an unknown field for a misspelling, unless the server is newer than the schema', () => {
  const run = (minor) =>
    admit(plugin, fakeRequest({ object: pod() }), contextOf('Object{spec: Object.spec{novel: 1}}'), { minor });
  expect(run(34).message).toMatch(/\.spec\.novel: field not declared in schema$/);
  expect(() => run(36)).toThrow(missing('.spec.novel'));
});

it('does not blame a patch for a newer field that the object already had', () => {
  const object = pod({ novel: 1 });
  expect(
    admit(plugin, fakeRequest({ object }), contextOf("[JSONPatch{op: 'add', path: '/spec/hostname', value: 'a'}]")),
  ).toBeUndefined();
  expect(object.spec).toMatchObject({ novel: 1, hostname: 'a' });
});

it.each([
  ['/spec/containers', "'x'"],
  ['/spec/containers/0/resources', "{'limits': {'cpu': 'x'}}"],
])('refuses a patch that makes %s unreadable, whatever its failurePolicy', (path, value) => {
  const context = contextOf(`[JSONPatch{op: 'add', path: '${path}', value: ${value}}]`, { failurePolicy: 'Ignore' });
  expect(admit(plugin, fakeRequest({ object: pod() }), context).code).toBe(500);
});

it('merges into a custom resource, but does not guess how its lists merge', () => {
  const object = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: { parts: ['a'] } };
  const request = fakeRequest({ object, resource: 'widgets' });
  const setting = (field) =>
    contextOf(`Object{spec: Object.spec{${field}}}`, { matchConstraints: { resourceRules: [rule('widgets')] } });
  const context = setting('size: 2');
  admit(plugin, request, context);
  expect(object.spec).toEqual({ parts: ['a'], size: 2 });
  expect(context.assumptions).toEqual([expect.stringContaining('not checked against a schema')]);
  expect(() => admit(plugin, request, setting("parts: ['b']"))).toThrow(missing('JSONPatch'));
});
