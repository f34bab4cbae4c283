import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CHECKS } from '../../../admission/pod-security/checks/index.ts';
import { describeViolations, evaluate } from '../../../admission/pod-security/index.ts';
import { infer, parseResult } from '../../../admission/pod-security/record.ts';
import { FAULTS, podWith } from './pods.ts';

const judge = (level, minor, { metadata, spec }) => evaluate(level, minor, metadata, spec);
const failed = (level, minor, ...faults) => judge(level, minor, podWith(...faults)).map(({ check }) => check);

test('checks are listed in the order of the server: Baseline first, then by id', () => {
  const keys = CHECKS.map(({ level, id }) => `${level} ${id}`);
  expect(keys).toEqual(keys.toSorted());
});

test('each check has a pod that fails it', () => {
  const ids = Object.keys(FAULTS).flatMap((fault) => [
    ...failed('baseline', 34, fault),
    ...failed('restricted', 37, fault),
  ]);
  expect(new Set(ids)).toEqual(new Set(CHECKS.map(({ id }) => id)));
});

test.each([
  [
    'baseline',
    ['privileged', 'hostPorts'],
    'hostPort (container "app" uses hostPorts 10, 9), privileged (container "app" must not set securityContext.privileged=true)',
  ],
  [
    'baseline',
    ['seLinux'],
    'seLinuxOptions (pod and container "app" set forbidden securityContext.seLinuxOptions: type "spc_t"; user may not be set)',
  ],
  [
    'restricted',
    ['netAdmin'],
    'unrestricted capabilities (container "app" must set securityContext.capabilities.drop=["ALL"]; container "app" must not include "CHOWN", "NET_ADMIN" in securityContext.capabilities.add)',
  ],
  [
    'restricted',
    ['hostPath'],
    'restricted volume types (volumes "node", "share" use restricted volume types "hostPath", "nfs")',
  ],
])('%s words %j as the server does', (level, faults, expected) => {
  expect(describeViolations(judge(level, 34, podWith(...faults)))).toBe(expected);
});

test('ephemeral containers are checked, after the others', () => {
  const bad = (name) => [{ name, securityContext: { privileged: true } }];
  const spec = { ephemeralContainers: bad('debug'), containers: bad('app'), initContainers: bad('init') };
  expect(evaluate('baseline', 34, {}, spec)[0].detail).toMatch(/^containers "init", "app", "debug" must/);
});

test.each([
  ['baseline', ['seccompAnnotation'], 18, 19],
  ['baseline', ['unconfinedSeccomp'], 19, 18],
  ['baseline', ['reservedPorts'], 26, 27],
  ['baseline', ['lowWaterMark'], 36, 37],
  ['baseline', ['engineType'], 30, 31],
  ['baseline', ['probeHost'], 34, 33],
  ['baseline', ['procMount', 'userNamespace'], 34, 35],
  ['restricted', ['escalation'], 8, 7],
  ['restricted', ['noSeccomp'], 19, 18],
  ['restricted', ['chown'], 22, 21],
  ['restricted', ['rootUser'], 23, 22],
  ['restricted', ['windows'], 24, 25],
  ['restricted', ['rootUser', 'mayRunAsRoot', 'userNamespace'], 34, 35],
])('%s: %j fails at v1.%i and passes at v1.%i', (level, faults, failing, passing) => {
  expect(failed(level, failing, ...faults)).not.toEqual([]);
  expect(failed(level, passing, ...faults)).toEqual([]);
});

test('a user namespace never unmasks /proc at Restricted, and image volumes always pass', () => {
  expect(failed('restricted', 37, 'procMount', 'userNamespace')).toEqual(['procMount_restricted']);
  expect(failed('restricted', 0, 'imageVolume')).toEqual([]);
});

describe('what is inferred from a recorded result', () => {
  const standard = fc.tuple(fc.constantFrom('baseline', 'restricted'), fc.integer({ min: 0, max: 37 }));
  // Validation refuses Linux fields on a Windows pod.
  const faults = fc
    .uniqueArray(fc.constantFrom(...Object.keys(FAULTS)), { maxLength: 4 })
    .map((list) => (list.includes('windows') ? ['windows'] : list));

  test('never contradicts the pod, and is complete for the same standard', () => {
    const holds = (names, [level, minor], other) => {
      const pod = podWith(...names);
      const violations = judge(level, minor, pod);
      const message = `would violate PodSecurity "${level}:v1.${minor}": ${describeViolations(violations)}`;
      const results = [parseResult(message, 37) ?? { level, minor, violations: [] }];
      expect(infer(results, level, minor)).toEqual(violations);
      const inferred = infer(results, ...other);
      if (inferred) expect(inferred.length > 0).toBe(judge(...other, pod).length > 0);
    };
    fc.assert(fc.property(faults, standard, standard, holds), { seed: 1, numRuns: 3000 });
  });
});
