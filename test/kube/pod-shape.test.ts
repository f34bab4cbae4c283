import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate } from '../../admission/pod-security/index.ts';
import { applyJsonPatch } from '../../kube/patch/index.ts';
import { hasSoundPodShape } from '../../kube/pod-shape.ts';
import { FAULTS, podWith } from '../admission/pod-security/pods.ts';

const pod = podWith(...Object.keys(FAULTS).filter((fault) => fault !== 'windows'));

const pointersIn = (value, path) => [
  path,
  ...(typeof value === 'object' ? Object.entries(value) : []).flatMap(([key, inner]) =>
    pointersIn(inner, `${path}/${key.replaceAll('/', '~1')}`),
  ),
];

test.each([
  [pod, true],
  [{ kind: 'Pod', spec: { containers: [{ name: 'partial', env: null }] } }, true],
  [{ kind: 'ConfigMap', spec: 7 }, true],
  [{ kind: 'Pod', spec: { containers: [null] } }, false],
  [{ kind: 'Job', spec: { template: { spec: { volumes: {} } } } }, false],
])('sample %# is sound or not', (object, expected) => {
  expect(hasSoundPodShape(object)).toBe(expected);
});

test('a damaged pod that passes can be judged', () => {
  const paths = fc.constantFrom(...pointersIn(pod.spec, '/spec'), ...pointersIn(pod.metadata, '/metadata'));
  const judges = (path, value) => {
    const damaged = applyJsonPatch(pod, [{ op: 'replace', path, value }]);
    fc.pre(hasSoundPodShape(damaged) && damaged.spec !== null);
    for (const minor of [0, 37])
      expect(evaluate('restricted', minor, damaged.metadata, damaged.spec)).toBeInstanceOf(Array);
  };
  fc.assert(fc.property(paths, fc.constantFrom(null, 7, 'x', true, [], [null], [7], {}), judges), {
    seed: 1,
    numRuns: 2000,
  });
});
