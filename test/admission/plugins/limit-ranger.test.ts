import { expect, test } from 'vitest';
import { manifest, pod, UNSEEN } from '../support.ts';
import { judge, mutated } from './judge.ts';

const range = (item, name = 'bounds') => manifest('v1', 'LimitRange', name, { spec: { limits: [item] } });
const container = (requests, limits, fields) => ({
  name: 'app',
  resources: { requests: { cpu: requests }, limits: { cpu: limits } },
  ...fields,
});
const sized = (...amounts) => pod({ containers: [container(...amounts)] });

test.each([
  [{ min: { cpu: '100m' } }, sized('100m'), 'allow'],
  [{ min: { cpu: '100m' } }, sized('99m'), '403 minimum cpu usage per Container is 100m, but request is 99m'],
  [{ min: { cpu: '100m' } }, pod(), '403 minimum cpu usage per Container is 100m.  No request is specified'],
  [{ max: { cpu: '1' } }, sized('1'), '403 maximum cpu usage per Container is 1.  No limit is specified'],
  [{ maxLimitRequestRatio: { cpu: '2' } }, sized('1', '2'), 'allow'],
  [
    { maxLimitRequestRatio: { cpu: '2' } },
    sized('128m', '257m'),
    '403 cpu max limit to request ratio per Container is 2, but provided ratio is 2.007812',
  ],
  [
    { max: { cpu: '1' } },
    pod({ containers: [container('1', '2'), container('1', '2')], initContainers: [container('1', '3')] }),
    '403 [maximum cpu usage per Container is 1, but limit is 2, maximum cpu usage per Container is 1, but limit is 3]',
  ],
  [
    { type: 'Pod', max: { cpu: '2' } },
    pod({ containers: [container('1', '1')], initContainers: [container('1', '2')] }),
    'allow',
  ],
  [
    { type: 'Pod', max: { cpu: '2' } },
    pod({ containers: [container('1', '1')], initContainers: [container('1', '2', { restartPolicy: 'Always' })] }),
    '403 maximum cpu usage per Pod is 2, but limit is 3',
  ],
  [{ type: 'Pod', max: { cpu: '2' } }, pod({ resources: { limits: { cpu: '2' } } }), 'allow'],
])('bounds %j: %#', (item, object, expected) => {
  expect(judge('LimitRanger', { object }, [range({ type: 'Container', ...item })])).toBe(expected);
});

test('defaults fill only what is unset, and are noted on the pod', () => {
  const defaults = range({ type: 'Container', default: { memory: '1Gi', cpu: '1' }, defaultRequest: { cpu: '100m' } });
  const object = pod({
    containers: [{ name: 'app', resources: { requests: { cpu: '1' } } }],
    initContainers: [{ name: 'init' }],
  });
  const { metadata, spec } = mutated('LimitRanger', { object }, [defaults]);
  expect(spec.containers[0].resources).toEqual({ requests: { cpu: '1' }, limits: { cpu: '1', memory: '1Gi' } });
  expect(metadata.annotations['kubernetes.io/limit-ranger']).toBe(
    'LimitRanger plugin set: cpu, memory limit for container app; cpu request for init container init; cpu, memory limit for init container init',
  );
});

test('a claim is checked on every update until it is being deleted, a pod only on a resize', () => {
  const ranges = [
    range({ type: 'PersistentVolumeClaim', max: { storage: '10G' } }),
    range({ type: 'Container', max: { cpu: '1' } }, 'cpu'),
  ];
  const claim = (metadata) =>
    manifest('v1', 'PersistentVolumeClaim', 'data', {
      metadata,
      spec: { resources: { requests: { storage: '10Gi' } } },
    });
  const update = (object, rest) => judge('LimitRanger', { object, old: object, ...rest }, ranges);
  expect(update(claim())).toBe('403 maximum storage usage per PersistentVolumeClaim is 10G, but request is 10Gi');
  expect(update(claim({ deletionTimestamp: '2026-01-01T00:00:00Z' }))).toBe('allow');
  expect(update(sized('1', '2'))).toBe('allow');
  expect(update(sized('1', '2'), { subresource: 'resize' })).toBe(
    '403 maximum cpu usage per Container is 1, but limit is 2',
  );
});

test('a body is needed only where a bound concerns it', () => {
  const ranges = [range({ type: 'Container', max: { cpu: '1' } })];
  const unseen = (resource, objects) => judge('LimitRanger', { object: UNSEEN, resource, namespace: 'shop' }, objects);
  expect([unseen('pods', []), unseen('persistentvolumeclaims', ranges), unseen('pods', ranges)]).toEqual([
    'allow',
    'allow',
    'unknown',
  ]);
});
