import { expect, test } from 'vitest';
import {
  CONTROLLER,
  cpu,
  dumped,
  LONG_AGO,
  namespace,
  object,
  ownedBy,
  pod,
  quota,
  Recording,
  specAt,
  verdictsOn,
  workload,
} from '../support/recording.ts';

const EMPTY = dumped(namespace('shop'), object('v1', 'ServiceAccount', 'default'));
const ONE_CPU = quota('compute', { 'requests.cpu': '1' });
const FULL = 'exceeded quota: compute, requested: pods=1, used: pods=1, limited: pods=1';

/** The verdicts on these requests under a quota of one CPU, in a namespace that starts empty. */
function verdictsFor(log, ids, options) {
  const verdicts = verdictsOn(log, { scenario: ONE_CPU, state: EMPTY, ...options });
  return ids.map((id) => verdicts[id].verdict).join(' ');
}

test('a refused create and a dry run are never charged, and arithmetic is exact', () => {
  const log = new Recording();
  const ids = [
    log.create(pod('a', cpu('700m'))),
    log.create(pod('b', cpu('301m'))),
    log.update(pod('b', cpu('301m'), { labels: { a: 'b' } })),
    log.create(pod('c', cpu('300m')), { query: '?dryRun=All' }),
    log.create(pod('d', cpu('0.3'))),
    log.create(pod('e', cpu('1m'))),
  ];
  expect(verdictsFor(log, ids)).toBe('allow deny allow allow allow deny');
});

const holder = pod('holder', cpu('1'), { labels: { batch: 'a' } });

test.each([
  ['a delete', 'allow', (log) => log.delete(holder)],
  ['a dry-run delete', 'deny', (log) => log.delete(holder, { query: '?dryRun=All' })],
  [
    'finishing',
    'allow',
    (log) => log.patch(holder, { status: { phase: 'Succeeded' } }, { subresource: 'status', level: 'Request' }),
  ],
  ['a deletecollection that selects it', 'allow', (log) => log.deleteAll(holder, '?labelSelector=batch%3Da')],
  ['a deletecollection that does not', 'deny', (log) => log.deleteAll(holder, '?labelSelector=batch%3Db')],
  ['an eviction before it is bound', 'allow', (log) => log.evict(holder)],
  ['an eviction once it is bound', 'deny', (log) => log.bind(holder) && log.evict(holder)],
])('after %s of a pod, the next is %s', (_, verdict, act) => {
  const log = new Recording();
  log.create(holder);
  act(log);
  expect(verdictsFor(log, [log.create(pod('next', cpu('1')))])).toBe(verdict);
});

test('a binding counts even if it completes before the create', () => {
  const log = new Recording();
  log.bind(holder);
  log.create(holder);
  log.evict(holder);
  expect(verdictsFor(log, [log.create(pod('next', cpu('1')))])).toBe('deny');
});

test('a pod whose generated name the log does not show is released by its delete', () => {
  const log = new Recording();
  const generated = pod('job-bcdfg', cpu('1'), { generateName: 'job-' });
  log.create(generated, { level: 'Request' });
  const blocked = log.create(pod('early', cpu('1')));
  log.delete(generated, { level: 'Request' });
  expect(verdictsFor(log, [blocked, log.create(pod('late', cpu('1')))])).toBe('deny allow');
});

test.each(['Request', 'Metadata'])(
  'a pod that a newer dump names and a log at level %s does not is counted once',
  (level) => {
    const log = new Recording();
    const made = (name, time) =>
      pod(name, cpu('1'), { generateName: 'web-', creationTimestamp: `2026-03-02T10:00:0${time}Z` });
    const pods = [made('web-bbbbb', 0), made('web-ccccc', 2), made('web-ddddd', 4), made('web-fffff', 6)];
    const ids = pods.map((it) =>
      log.create({ ...it, metadata: { ...it.metadata, creationTimestamp: undefined } }, { level }),
    );
    const state = dumped(...EMPTY.items, ...pods);
    expect(verdictsFor(log, ids, { state, scenario: quota('pods', { pods: '3' }) })).toBe('allow allow allow deny');
  },
);

test('without a dump a denial holds anyway, and a pass is unknown unless the log shows the namespace being made', () => {
  const play = (log) => [log.create(pod('a', cpu('1'))), log.create(pod('b', cpu('1')))];
  const [old, young] = [new Recording(), new Recording()];
  young.create(namespace('shop'));
  expect(verdictsFor(old, play(old), { state: undefined })).toBe('unknown deny');
  expect(verdictsFor(young, play(young), { state: undefined })).toBe('allow deny');
});

test('without a dump, a denial that hangs on an unknown pass is unknown too', () => {
  const log = new Recording();
  const ids = ['700m', '400m', '1001m'].map((amount) => log.create(pod(`p-${amount}`, cpu(amount))));
  expect(verdictsFor(log, ids, { state: undefined })).toBe('unknown unknown deny');
});

test('a refusal by a quota that no input shows is not lifted by a quota on something else', () => {
  const log = new Recording();
  const ids = [log.refuse(pod('a', cpu('1')), FULL)];
  expect(verdictsFor(log, ids, { state: undefined, scenario: quota('other', { secrets: '9' }) })).toBe('deny');
});

test('a LimitRange that only its effect shows makes a change of defaults unknown', () => {
  const log = new Recording();
  const ids = [log.create(pod('a', specAt('restricted')), { stored: pod('a', cpu('1')) })];
  const remove = [{ kind: 'LimitRange', namespace: 'shop', name: 'defaults' }];
  const scenario = { apiVersion: 'kube-whatif/v1', kind: 'Scenario', spec: { remove } };
  expect(verdictsFor(log, ids, { state: undefined, scenario })).toBe('unknown');
});

test('a dump from after the log does not hide a pod that went during it', () => {
  const log = new Recording();
  const early = log.create(pod('early', cpu('500m')));
  log.delete(pod('elder', cpu('1'), { creationTimestamp: LONG_AGO }));
  const late = log.create(pod('late', cpu('500m')));
  const state = dumped(
    namespace('shop'),
    pod('late', cpu('500m'), { creationTimestamp: '2026-03-02T10:00:04Z', resourceVersion: '102' }),
  );
  expect(verdictsFor(log, [early, late], { state })).toBe('deny allow');
});

test('a raised quota charges the retries for each missing pod once, until the controller stops wanting it', () => {
  const log = new Recording();
  const set = (replicas) => workload('ReplicaSet', 'web', cpu('1'), {}, replicas);
  const replica = (suffix) => pod(`web-${suffix}`, cpu('1'), { generateName: 'web-', ...ownedBy(set(3)) });
  log.create(set(3));
  log.create(replica('bbbbb'), { user: CONTROLLER });
  const retries = ['ccccc', 'ddddd', 'fffff', 'ggggg'].map((suffix) =>
    log.refuse(replica(suffix), FULL, { user: CONTROLLER }),
  );
  const fourth = log.refuse(pod('fourth', cpu('1')), FULL);
  log.update(set(1));
  const second = log.refuse(pod('second', cpu('1')), FULL);
  const state = dumped(...EMPTY.items, quota('compute', { pods: '1' }));
  const scenario = quota('compute', { pods: '3' });
  expect(verdictsFor(log, [...retries, fourth, second], { state, scenario })).toBe(
    'allow allow allow allow deny allow',
  );
});

test('an object count needs no body', () => {
  const log = new Recording();
  const ids = ['a', 'b'].map((name) => log.create(object('v1', 'Secret', name), { level: 'Metadata' }));
  expect(verdictsFor(log, ids, { scenario: quota('objects', { secrets: '1' }) })).toBe('allow deny');
});
