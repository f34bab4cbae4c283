import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildHistory } from '../../reports/history/index.ts';
import { cli, exampleLines, scratchFolder, serve } from '../support/serve.ts';
import { CONTEXTS, DAY, enforcing, micros, namespace, PSS, pod, Story, stamp } from '../support/story.ts';

const web = (name, context) => pod(`shop/${name}`, context, { owner: 'web' });

function threeDays() {
  const debugged = pod('shop/host', 'hardened', {
    spec: { ephemeralContainers: [{ name: 'dbg', image: 'busybox', securityContext: CONTEXTS.privileged }] },
  });
  return new Story()
    .create(0, namespace('shop'))
    .create(10, web('web-1', 'privileged'))
    .create(20, pod('shop/job', 'root'))
    .update(30, { ...pod('shop/job', 'root'), status: { phase: 'Succeeded' } }, { subresource: 'status' })
    .create(40, pod('shop/host'))
    .create(50, pod('shop/refused', 'privileged'), {
      code: 403,
      message: 'pods "refused" is forbidden: exceeded quota: q',
    })
    .create(DAY, web('web-2', 'root'))
    .remove(DAY + 10, web('web-1'))
    .patch(DAY + 20, debugged, {}, { subresource: 'ephemeralcontainers', user: 'dave' })
    .remove(DAY + 30, debugged)
    .create(2 * DAY, pod('shop/agent', 'privileged'), { user: 'robot', annotations: { [`${PSS}exempt`]: 'user' } });
}

test('violations, the trend, exemptions and fixes do not depend on the scenarios', () => {
  const { store } = threeDays().analyzed('--scenario as-is');
  const history = buildHistory(store, {});
  expect(history.pods).toEqual({ total: 6, failBaseline: 3, failRestricted: 5, unknown: 0 });
  const privileged = ['privileged', 'allowPrivilegeEscalation'];
  expect(history.violations.map((it) => [it.fails, it.workload, it.debug, it.controls, it.from, it.to])).toEqual([
    ['baseline', 'DaemonSet/web', undefined, privileged, stamp(10), stamp(DAY + 10)],
    ['baseline', 'Pod/agent', undefined, privileged, stamp(2 * DAY), undefined],
    ['baseline', 'Pod/host', true, privileged, stamp(DAY + 20), stamp(DAY + 30)],
    ['restricted', 'DaemonSet/web', undefined, ['runAsUser'], stamp(DAY), undefined],
    ['restricted', 'Pod/job', undefined, ['runAsUser'], stamp(20), stamp(30)],
  ]);
  expect(history.violations[2].author).toBe('dave');
  expect(
    history.trend.map((it) => [it.day, it.total, it.failBaseline, it.failRestricted, it.controls.privileged]),
  ).toEqual([
    ['2026-03-02', 3, 1, 2, 1],
    ['2026-03-03', 4, 2, 3, 2],
    ['2026-03-04', 2, 1, 2, 1],
  ]);
  expect(history.exemptions).toMatchObject([
    { exemption: 'user', by: { user: 'robot' }, workload: 'Pod/agent', pods: 1 },
  ]);
  expect(history.fixes).toMatchObject([
    { workload: 'DaemonSet/web', level: 'baseline', controls: privileged, seconds: DAY - 10 },
  ]);
  expect(history.timeToFix).toEqual([
    { level: 'baseline', fixed: 1, medianSeconds: DAY - 10, longestSeconds: DAY - 10, open: 0 },
    { level: 'restricted', fixed: 0, open: 1, oldestOpenSeconds: 2 * DAY - 10 },
  ]);
  expect(buildHistory(threeDays().analyzed().store, {})).toEqual(history);
});

test('an instant, a range and a page', () => {
  const { store } = threeDays().analyzed();
  const at = (second) => buildHistory(store, {}, { at: micros(second) }).running.map((it) => it.pod);
  expect([at(9), at(10), at(29), at(30), at(DAY + 10)]).toEqual([
    [],
    ['web-1'],
    ['web-1', 'job'],
    ['web-1'],
    ['web-2', 'host'],
  ]);
  expect(buildHistory(store, {}, { questions: ['running'] }).running.map((it) => it.pod)).toEqual(['agent', 'web-2']);

  const late = buildHistory(store, { since: micros(DAY + 15), until: micros(DAY + 25) });
  expect(late.violations.map((it) => it.workload)).toEqual(['Pod/host', 'DaemonSet/web']);
  expect([late.fixes, late.trend.length]).toEqual([[], 1]);

  const page = buildHistory(store, {}, { questions: ['violations', 'trend'], limit: 1, offset: 1 });
  expect(page.totals).toEqual({ violations: 5, trend: 3 });
  expect([page.violations[0].workload, page.trend.map((it) => it.day), page.levels]).toEqual([
    'Pod/agent',
    ['2026-03-03'],
    undefined,
  ]);
});

test('coverage says what is unseen, and a time outside the log is refused', () => {
  const { store } = threeDays().analyzed();
  expect(buildHistory(store, { since: micros(-60) }).coverage.caveats).toEqual([
    expect.stringMatching(/^There is no dump/),
    'Nothing before 2026-03-02 10:00:00 is covered.',
    expect.stringMatching(/^The log has 2 gaps/),
  ]);
  expect(() => buildHistory(store, {}, { at: micros(-1) })).toThrow(
    'the log does not cover that time; it runs from 2026-03-02 10:00:00',
  );
  expect(() => buildHistory(store, { since: micros(0) }, { at: micros(1) })).toThrow('not both');
  expect(() => buildHistory(store, { namespaces: ['shpo'] })).toThrow(/shpo.*shop/);
});

test('a dump shows pods older than the log, and annotations judge pods without bodies', () => {
  const old = { metadata: { uid: 'u', creationTimestamp: stamp(-DAY) } };
  const dump = [
    pod('a/elder', 'privileged', old),
    { ...pod('a/done', 'privileged', old), status: { phase: 'Failed' } },
  ];
  const violation =
    'would violate PodSecurity "restricted:latest": runAsUser=0 (container "app" must not set runAsUser=0)';
  const annotations = { [`${PSS}enforce-policy`]: 'baseline:latest', [`${PSS}audit-violations`]: violation };
  const { store } = new Story()
    .create(0, pod('a/audited'), { level: 'Metadata', annotations })
    .analyzed('--state dump', { dump });
  expect(buildHistory(store, {}).violations.map((it) => [it.workload, it.fails, it.from])).toEqual([
    ['Pod/elder', 'baseline', stamp(-DAY)],
    ['Pod/audited', 'restricted', stamp(0)],
  ]);
});

test('text from the log cannot steer the terminal or start a line', async () => {
  const user = 'eve\u001b[2J\nforged\u202e';
  const story = new Story()
    .create(0, enforcing('a', 'restricted'))
    .update(1, namespace('a'), { user })
    .create(2, pod('a/p', 'privileged'), { user, id: 'p' });
  const { db } = story.analyzed();
  for (const command of [['history'], ['history', '--at', stamp(2)], ['explain', 'p'], ['history', '-o', 'json']]) {
    const { stdout } = await cli([...command, '--db', db]);
    expect(stdout).toContain('eve\\u001b[2J\\nforged\\u202e');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e|^forged/mu);
  }
});

test('the example cluster reads the same from the command and from a service that got its log out of order', async () => {
  const [db, live] = ['a.db', 'b.db'].map((name) => join(scratchFolder(), name));
  await cli(['analyze', 'examples/audit.jsonl.gz', '--state', 'examples/state.yaml', '--db', db]);
  const history = JSON.parse((await cli(['history', '--db', db, '-o', 'json'])).stdout);
  expect(history.weakenings).toMatchObject([
    {
      namespace: 'payments',
      before: 'restricted',
      after: 'privileged',
      admittedCount: 1,
      admitted: [{ fails: 'baseline' }],
    },
  ]);
  expect(history.weakenings[0].by).toEqual({
    user: expect.stringContaining('break-glass'),
    impersonator: expect.stringContaining('on-call'),
  });
  expect(history.fixes).toMatchObject([{ workload: 'Deployment/orders-api', level: 'restricted' }]);

  const server = await serve(['--db', live, '--state', 'examples/state.yaml']);
  const lines = exampleLines();
  const third = Math.ceil(lines.length / 3);
  for (const part of [0, 2, 1]) {
    await server.post(lines.slice(part * third, (part + 1) * third));
    await server.caughtUp();
  }
  expect(await server.get('/v1/history')).toEqual(history);
  expect(Object.keys(await server.get('/v1/history?question=levels'))).toEqual(['coverage', 'totals', 'levels']);

  const { id } = history.weakenings[0].admitted[0];
  const explained = await cli(['explain', id, '--db', live, '-o', 'json']);
  expect(await server.get(`/v1/explain/${id}`)).toEqual(JSON.parse(explained.stdout));
  expect((await server.call('GET', '/v1/explain/nothing')).code).toBe(404);
  expect((await server.get('/v1/compare?a=baseline&b=restricted')).newlyDenied.workloads).toBeGreaterThan(0);
  expect((await server.call('GET', '/v1/compare?a=baseline&b=other')).code).toBe(400);
}, 60_000);

test('a pod whose made-up name is not logged counts once, whether a binding or a dump names it', () => {
  const made = (name, second) =>
    pod(`a/${name}`, 'privileged', {
      metadata: { generateName: name.slice(0, -5), uid: 'u', creationTimestamp: stamp(second) },
    });
  const [first, pending, bound] = [made('first-aaaaa', 0), made('pending-bbbbb', 10), made('bound-ccccc', 20)];
  const story = new Story()
    .create(0.5, first, { level: 'Request' })
    .create(10.5, pending, { level: 'Metadata' })
    .create(20.5, bound, { level: 'Metadata' })
    .bind(20.6, bound, { level: 'Metadata' })
    .remove(30, bound, { level: 'Metadata' });
  const { store } = story.analyzed('--state dump', { dump: [first, pending] });
  const running = (second) =>
    buildHistory(store, {}, { at: micros(second) }).running.map((it) => [it.pod, it.id, it.fails]);
  const lasting = [
    ['first-aaaaa', 'id-0.5', 'baseline'],
    ['pending-bbbbb', 'id-10.5', 'baseline'],
  ];
  expect([running(25), running(30)]).toEqual([[...lasting, ['bound-ccccc', 'id-20.5', 'unknown']], lasting]);
});
