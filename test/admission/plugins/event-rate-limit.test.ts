import { expect, test } from 'vitest';
import { SECOND } from '../../../kube/time.ts';
import { UNSEEN } from '../support.ts';
import { judge } from './judge.ts';

function answers(limit, requests) {
  const settings = { configuration: { limits: [{ qps: 1, burst: 1, ...limit }] }, context: { memories: new Map() } };
  return requests.map((request) =>
    judge('EventRateLimit', { object: UNSEEN, resource: 'events', ...request }, [], settings),
  );
}
const codes = (...args) =>
  answers(...args)
    .map((answer) => answer.split(' ')[0])
    .join(' ');

test("a bucket refills on the log's clock, up to its burst", () => {
  const times = [0, 0, 0, 0.4, 0.5, 60, 60, 60].map((seconds) => ({ time: seconds * SECOND }));
  expect(codes({ type: 'Server', qps: 2, burst: 2 }, times)).toBe('allow allow 429 429 allow allow allow 429');
});

test('a key that falls out of the cache starts afresh', () => {
  const requests = [...'abacab'].map((namespace) => ({ namespace }));
  expect(codes({ type: 'Namespace', cacheSize: 2 }, requests)).toBe('allow allow 429 allow 429 allow');
});

test('dry runs and events.k8s.io take no token', () => {
  expect(answers({ type: 'User' }, [{ dryRun: true }, { group: 'events.k8s.io' }, {}, {}])).toEqual([
    'allow',
    'allow',
    'allow',
    '429 Too many requests: limit reached on type User for key developer',
  ]);
});

test('only SourceAndObject needs a body', () =>
  expect(answers({ type: 'SourceAndObject' }, [{}])).toEqual(['unknown']));
