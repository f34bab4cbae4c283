import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  applyJsonPatch,
  applyMergePatch,
  applyPatch,
  applyStrategicPatch,
  PatchError,
} from '../../kube/patch/index.ts';
import { has } from '../support/needs.ts';

const named = (...names) => names.map((name) => ({ name }));
const POD = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'web', labels: { 'a/b': 'x' }, finalizers: ['f1', 'f2'] },
  spec: {
    containers: [{ name: 'a', image: 'a:1', args: ['x'], ports: [{ containerPort: 80 }] }, ...named('b', 'c', 'd')],
    volumes: [{ name: 'data', emptyDir: {} }],
    tolerations: [{ key: 'k' }],
  },
};
const containers = (list, rest) => ({ spec: { containers: list, ...rest } });

const CASES = {
  json: [
    [
      { op: 'add', path: '/spec/containers/-', value: { name: 'e' } },
      { op: 'add', path: '/spec/containers/1', value: { name: 'f' } },
    ],
    [
      { op: 'add', path: '/spec/containers/-1', value: { name: 'e' } },
      { op: 'remove', path: '/spec/containers/-2' },
    ],
    [
      { op: 'replace', path: '/spec/hostPID', value: true },
      { op: 'remove', path: '/metadata/labels/a~1b' },
    ],
    [
      { op: 'copy', from: '/spec/containers/0', path: '/spec/containers/-' },
      { op: 'replace', path: '/spec/containers/4/name', value: 'e' },
    ],
    [{ op: 'move', from: '/spec/containers/0', path: '/spec/containers/2' }],
    [
      { op: 'test', path: '/spec/absent', value: null },
      { op: 'test', path: '/spec/tolerations', value: [{ key: 'k' }] },
    ],
    [{ op: 'test', path: '/metadata/name', value: 'other' }],
    [{ op: 'test', path: '/spec/absent/deeper', value: 1 }],
    [{ op: 'add', path: '/spec/containers/9', value: {} }],
    [{ op: 'add', path: '/spec/containers/x', value: {} }],
    [{ op: 'add', path: '/metadata/annotations/a', value: 'b' }],
    [{ op: 'remove', path: '/spec/absent' }],
    [{ op: 'remove', path: '/spec/absent/deeper' }],
    [{ op: 'remove', path: '/spec/containers/4' }],
    [{ op: 'replace', path: '/spec/absent/deeper', value: 1 }],
    [{ op: 'move', from: '/spec/absent/deeper', path: '/spec/x' }],
    [{ op: 'copy', from: '/kind', path: '/spec/absent/deeper' }],
    [{ op: 'frobnicate', path: '/spec' }],
  ],
  merge: [containers(named('z')), { metadata: { labels: { 'a/b': null, c: 'd' }, annotations: { a: 'b', c: null } } }],
  strategic: [
    containers([{ name: 'new' }, { name: 'a', image: null, args: ['y'], ports: [{ containerPort: 81 }] }]),
    containers([{ name: 'b', $patch: 'delete' }, { name: 'new' }]),
    containers([{ $patch: 'replace' }, { name: 'only' }]),
    containers(named('new'), { '$setElementOrder/containers': named('d', 'new', 'a') }),
    containers([{ image: 'nameless' }]),
    containers([{ name: 'a', $patch: 'other' }]),
    { spec: { tolerations: [{ key: 'other' }], securityContext: { runAsUser: 1, fsGroup: null } } },
    { spec: { volumes: [{ name: 'data', $retainKeys: ['name', 'secret'], secret: { secretName: 's' } }] } },
    { spec: { volumes: [{ name: 'data', $retainKeys: ['name'], secret: { secretName: 's' } }] } },
    {
      metadata: {
        finalizers: ['f3'],
        '$deleteFromPrimitiveList/finalizers': ['f1'],
        '$setElementOrder/finalizers': ['f2', 'f3'],
      },
    },
    { metadata: { finalizers: ['f3', 'f1'], labels: { $patch: 'replace', c: 'd' } } },
  ],
};
const APPLY = { json: applyJsonPatch, merge: applyMergePatch, strategic: applyStrategicPatch };

function ours(type, patch) {
  const before = JSON.stringify([POD, patch]);
  try {
    return APPLY[type](POD, patch);
  } catch (error) {
    expect(error).toBeInstanceOf(PatchError);
    return `error: ${error.message}\n`;
  } finally {
    expect(JSON.stringify([POD, patch])).toBe(before);
  }
}

function kubectl(type, patch) {
  const args = ['patch', '--local', '-f', '-', '-o', 'json', '--type', type, '-p', JSON.stringify(patch)];
  const { status, stdout, stderr } = spawnSync('kubectl', args, { input: JSON.stringify(POD), encoding: 'utf8' });
  return status === 0 ? JSON.parse(stdout) : stderr;
}

describe.skipIf(!has('kubectl'))('as kubectl patch --local', () => {
  const cases = Object.entries(CASES).flatMap(([type, patches]) => patches.map((patch) => [type, patch]));
  test.each(cases)('%s %j', (type, patch) => {
    expect(ours(type, patch)).toEqual(kubectl(type, patch));
  });

  test('merged lists come in the same order', { timeout: 60_000 }, () => {
    const edits = fc.uniqueArray(fc.tuple(fc.constantFrom(...'abcdxyz'), fc.nat(3)), { selector: ([name]) => name });
    const agrees = (list, isOrdered) => {
      const patch = containers(
        list.map(([name, roll]) => (roll ? { name, image: 'new' } : { name, $patch: 'delete' })),
      );
      const order = named(...list.filter(([, roll]) => roll).map(([name]) => name));
      if (isOrdered) patch.spec['$setElementOrder/containers'] = order;
      expect(ours('strategic', patch)).toEqual(kubectl('strategic', patch));
    };
    fc.assert(fc.property(edits, fc.boolean(), agrees), { seed: 1, numRuns: 80 });
  });
});

describe('the type of a logged patch', () => {
  const namesAfter = (...args) =>
    applyPatch(...args)
      .spec.containers.map(({ name }) => name)
      .join('');

  test('is strategic for a built-in kind, merge for a custom one, and JSON for a list', () => {
    expect(namesAfter(POD, containers(named('z')))).toBe('zabcd');
    expect(namesAfter({ ...POD, apiVersion: 'example.com/v1' }, containers(named('z')))).toBe('z');
    expect(namesAfter(POD, [{ op: 'remove', path: '/spec/containers/0' }])).toBe('bcd');
  });

  test('is merge when it lists finalizers without their order', () => {
    expect(applyPatch(POD, { metadata: { finalizers: ['f2'] } }).metadata.finalizers).toEqual(['f2']);
  });

  test('merges by all keys for a server-side apply', () => {
    const ports = [{ containerPort: 80, protocol: 'UDP' }];
    expect(namesAfter(POD, containers(named('y', 'c', 'z')), { apply: true })).toBe('abycdz');
    expect(applyPatch(POD, containers([{ name: 'a', ports }]), { apply: true }).spec.containers[0].ports).toEqual([
      { containerPort: 80 },
      ...ports,
    ]);
  });
});

test.each([
  ['{"__proto__":{"polluted":true}}', false],
  ['{"constructor":{"prototype":{"polluted":true}}}', false],
  ['{"__proto__":{"polluted":true}}', true],
  ['[{"op":"add","path":"/__proto__","value":{}},{"op":"add","path":"/__proto__/polluted","value":true}]', false],
])('%s reaches no prototype (apply: %s)', (text, apply) => {
  for (const old of [POD, { ...POD, kind: 'Widget' }]) {
    expect(applyPatch(old, JSON.parse(text), { apply }).polluted).toBeUndefined();
  }
  expect({}.polluted).toBeUndefined();
});

test('a patch that doubles the document again and again is refused', () => {
  const doubling = Array.from({ length: 60 }, (_, index) => ({ op: 'copy', from: '/spec', path: `/spec/${index}` }));
  expect(() => applyJsonPatch(POD, doubling)).toThrow(/^Unable to complete the copy/);
});
