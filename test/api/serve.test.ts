import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { beforeAll, describe, expect, it } from 'vitest';
import { Store } from '../../store/store.ts';
import { until } from '../support/processes.ts';
import { podReview } from '../support/reviews.ts';
import { analyzed, cli, exampleLines, jsonLines, scratchFolder, serve } from '../support/serve.ts';

const STATE = '--state=examples/state.yaml';
const lines = exampleLines();
const scenarioText = (name) => readFileSync(`examples/scenarios/${name}.yaml`, 'utf8');

async function serveExample(...args) {
  const db = join(scratchFolder(), 'history.db');
  const server = await serve([`--db=${db}`, STATE, ...args]);
  await server.post(lines);
  await server.caughtUp();
  return { server, db };
}

let expected;
beforeAll(async () => {
  expected = await analyzed(lines, [STATE]);
});

describe('questions', () => {
  it('get the answers that analyze gives, page by page', async () => {
    const { server } = await serveExample();
    expect(await server.verdicts({ limit: '97' })).toEqual(expected);
    const denials = expected.filter(
      (one) => one.verdict === 'deny' && one.namespace === 'shop' && one.scenario === 'restricted',
    );
    expect(denials.length).toBeGreaterThan(1);
    expect(await server.verdicts({ scenario: 'restricted', verdict: 'deny', namespace: 'shop', limit: '1' })).toEqual(
      denials,
    );
    expect(await server.get('/v1/verdicts?scenario=&verdict=&namespace=&limit=&cursor=')).toEqual({
      items: expected.slice(0, 100),
      next: expect.any(String),
    });
    expect(await server.get('/v1/report')).toEqual(await analyzed(lines, [STATE], 'json'));
  });

  it('are refused with the cause when they are misspelt', async () => {
    const { server } = await serveExample();
    const refusals = {
      '/v1/verdicts?namespce=shop': 'unknown parameter "namespce"',
      '/v1/verdicts?verdict=denied': 'verdict must be one of allow, deny, unknown',
      '/v1/verdicts?limit=0': 'limit must be >= 1',
      '/v1/verdicts?cursor=abc': 'the cursor is not one that a page of verdicts gave',
      '/v1/report?since=yesterday': 'since must be a time such as 2026-03-02T10:00:00Z',
      '/v1/history?at=2016-12-31T23:59:60Z': 'cannot read the time 2016-12-31T23:59:60Z',
      '/v1/verdicts?namespace=shpo': 'unknown namespace "shpo"; did you mean "shop"?',
      '/v1/report?since=2026-01-02T00:00:00Z&until=2026-01-01T00:00:00Z': 'since must be before until',
    };
    for (const [path, error] of Object.entries(refusals)) {
      expect(await server.call('GET', path), path).toMatchObject({ code: 400, body: { error } });
    }
    expect(await server.call('GET', '/v2')).toMatchObject({
      code: 404,
      body: { error: 'no such route; /openapi.json lists them' },
    });
  });

  it('are described by OpenAPI, down to every field of a verdict', async () => {
    const { server } = await serveExample();
    const { paths } = await server.get('/openapi.json');
    expect(Object.keys(paths)).toEqual(
      expect.arrayContaining(['/livez', '/v1/audit/{cluster}', '/v1/scenarios/{name}']),
    );
    const { schema } = paths['/v1/verdicts'].get.responses[200].content['application/json'];
    schema.properties.items.items.additionalProperties = false;
    const validate = addFormats(new Ajv()).compile(schema);
    validate(await server.get('/v1/verdicts?limit=10000'));
    expect(validate.errors).toBeNull();
  });
});

describe('the audit webhook', () => {
  it('keeps what it has acknowledged through a kill, and a repeat changes no verdict', async () => {
    const args = [`--db=${join(scratchFolder(), 'history.db')}`, STATE];
    const first = await serve(args);
    await Promise.all([first.post(lines.slice(500)), first.post(lines.slice(0, 500))]);
    await first.stop('SIGKILL');
    const second = await serve(args);
    await second.caughtUp();
    expect(await second.verdicts()).toEqual(expected);
    await second.post(lines.slice(300, 700));
    await second.caughtUp();
    expect(await second.verdicts()).toEqual(expected);
  });

  it('takes a batch of 40 MB with bad items in it, and records those', async () => {
    const server = await serve([`--db=${join(scratchFolder(), 'history.db')}`, STATE]);
    const copies = Math.ceil(40e6 / lines.join().length);
    const bad = ['7', '{"auditID":"no-verb"}'];
    const { skipped } = await server.post([bad[0], ...Array(copies).fill(lines).flat(), bad[1]]);
    await server.caughtUp();
    expect(await server.verdicts()).toEqual(expected);
    expect(skipped.length).toBeGreaterThan(0);
    expect(await server.all('/v1/dead-letters', { limit: '1' })).toEqual(
      skipped.map((reason) => ({ reason, place: expect.stringMatching(/^http\/default@/), time: expect.any(String) })),
    );
  });

  it('never mixes clusters', async () => {
    const server = await serve([`--db=${join(scratchFolder(), 'history.db')}`]);
    const halves = { eu: lines.slice(0, lines.length / 2), us: lines.slice(lines.length / 2) };
    await Promise.all(Object.entries(halves).map(([cluster, half]) => server.post(half, cluster)));
    await server.caughtUp();
    for (const [cluster, half] of Object.entries(halves)) {
      expect(await server.verdicts({ cluster })).toEqual(await analyzed(half, [`--cluster-name=${cluster}`]));
    }
  });
});

it('a dump that is posted later gives what --state gives', async () => {
  const scenario = '--scenario=examples/scenarios/quota.yaml';
  const server = await serve([`--db=${join(scratchFolder(), 'history.db')}`, scenario]);
  await server.post(lines.slice(500));
  await server.caughtUp();
  const before = await server.verdicts();
  expect((await server.call('POST', '/v1/state/default', '')).body.error).toBe('the body holds no Kubernetes object');
  await server.must('POST', '/v1/state/default', readFileSync('examples/state.yaml'));
  await server.caughtUp();
  const after = await analyzed(lines.slice(500), [STATE, scenario]);
  expect([await server.verdicts(), await server.get('/v1/report')]).toEqual([
    after,
    await analyzed(lines.slice(500), [STATE, scenario], 'json'),
  ]);
  expect(after).not.toEqual(before);
});

describe('scenarios', () => {
  it('are added, replaced and removed while it runs', async () => {
    const { server } = await serveExample();
    const verdictsUnder = async (file, scenario) =>
      (await analyzed(lines, [STATE, `--scenario=examples/scenarios/${file}.yaml`])).map((one) => ({
        ...one,
        scenario,
      }));

    for (const [name, file] of [
      ['trial', 'quota'],
      ['trial', 'policy'],
      ['baseline', 'quota'],
    ]) {
      expect(await server.call('PUT', `/v1/scenarios/${name}`, scenarioText(file))).toMatchObject({
        code: 202,
        body: { name },
      });
      await server.caughtUp();
      expect(await server.verdicts({ scenario: name })).toEqual(await verdictsUnder(file, name));
    }
    expect(await server.get('/v1/scenarios/trial')).toMatchObject({
      state: 'live',
      progress: 1,
      source: expect.stringContaining('Policy'),
    });
    expect(await server.verdicts({ scenario: 'restricted' })).toEqual(
      expected.filter(({ scenario }) => scenario === 'restricted'),
    );

    for (const name of ['restricted', 'baseline']) await server.must('DELETE', `/v1/scenarios/${name}`);
    expect((await server.call('DELETE', '/v1/scenarios/baseline')).code).toBe(404);
    await server.post(lines.slice(0, 100), 'later');
    await server.caughtUp();
    expect((await server.get('/v1/scenarios')).items.map(({ name }) => name)).toEqual(['trial']);
    expect(await server.verdicts({ cluster: 'default' })).toEqual(await verdictsUnder('policy', 'trial'));
    expect((await server.get('/v1/report?cluster=later')).namespaces.length).toBeGreaterThan(0);
  });

  it('judge one review at once, and keep nothing of it', async () => {
    const { server } = await serveExample();
    const quota =
      'apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: few, namespace: default}\nspec: {hard: {pods: "1"}}';
    await server.must('PUT', '/v1/scenarios/one-pod', quota);
    await server.caughtUp();
    const before = await server.get('/v1/report');
    for (const name of ['first', 'second']) {
      const { items } = await server.must('POST', '/v1/judge/default', JSON.stringify(podReview(name)));
      expect(items).toMatchObject([
        { id: name, scenario: 'baseline', verdict: 'allow' },
        {
          scenario: 'restricted',
          verdict: 'deny',
          message: expect.stringContaining(`pods "${name}" is forbidden: violates`),
        },
        { scenario: 'one-pod', verdict: 'allow' },
      ]);
    }
    await server.post(lines.slice(-1));
    await server.caughtUp();
    expect((await server.get('/v1/report')).findings).toEqual(before.findings);
    expect((await server.call('POST', '/v1/judge/default', '{}')).code).toBe(400);
    expect((await server.call('POST', '/v1/judge/other', JSON.stringify(podReview('a')))).body.error).toBe(
      'the database has no cluster "other"',
    );
  });

  it('judge a review before any history has come', async () => {
    const server = await serve([`--db=${join(scratchFolder(), 'history.db')}`]);
    const { items } = await server.must('POST', '/v1/judge/default', JSON.stringify(podReview('first')));
    expect(items.map(({ verdict }) => verdict)).toEqual(['allow', 'deny']);
  });
});

describe('operations', () => {
  it('exports metrics and structured logs, and drains on SIGTERM', async () => {
    const { server, db } = await serveExample();
    await server.must('POST', '/v1/audit/default', 'not a log');
    const metrics = await server.get('/metrics');
    for (const verdict of ['allow', 'deny', 'unknown']) {
      const { length } = expected.filter((one) => one.scenario === 'restricted' && one.verdict === verdict);
      expect(metrics).toContain(
        `kube_whatif_verdicts{cluster="default",scenario="restricted",verdict="${verdict}"} ${length}\n`,
      );
    }
    expect(metrics).toContain(`kube_whatif_events_total ${lines.length}\n`);
    expect(metrics).toContain('kube_whatif_dead_letters_total 1\n');
    expect([await server.get('/livez'), await server.get('/readyz')]).toEqual(['ok\n', 'ok\n']);

    // This is answered before it is stored.
    await server.must('POST', '/v1/admission/default', JSON.stringify(podReview('last')));
    expect(await server.stop()).toBe(0);
    expect(server.log.map((line) => JSON.parse(line).message)).toEqual(['listening', 'draining', 'stopped']);
    expect(existsSync(`${db}-wal`)).toBe(false);
    const { stdout } = await cli(['replay', `--db=${db}`, '-o', 'jsonl']);
    expect(jsonLines(stdout).filter(({ id }) => id === 'last').length).toBe(2);
  });

  it('refuses a second writer, and is read and backed up meanwhile', async () => {
    const { db } = await serveExample();
    for (const command of [['serve', '--port=0'], ['replay']]) {
      expect(await cli([...command, `--db=${db}`])).toMatchObject({
        code: 2,
        stderr: `kube-whatif: another kube-whatif is writing to ${db}; a database has one writer at a time\n`,
      });
    }
    const copy = `${db}.copy`;
    expect(await cli(['backup', `--db=${db}`, copy])).toMatchObject({ code: 0, stderr: '' });
    expect((await cli(['backup', `--db=${db}`, copy])).stderr).toContain('a backup never replaces a file');
    for (const file of [db, copy]) {
      expect(statSync(file).mode & 0o777).toBe(0o600);
      expect(jsonLines((await cli(['verdicts', `--db=${file}`, '-o', 'jsonl'])).stdout)).toEqual(expected);
    }
  });

  it('deletes what is older than --retention, and judges what follows in the state that it left', async () => {
    const timeOf = (line) => Date.parse(JSON.parse(line).stageTimestamp);
    const sorted = lines.toSorted((a, b) => timeOf(a) - timeOf(b));
    const redated = (some, time) =>
      some.map((line) =>
        line.replace(/(?<="(?:requestReceived|stage)Timestamp":")[^".]+/g, (old) =>
          new Date(Date.parse(`${old}Z`) - timeOf(sorted[0]) + time).toISOString().slice(0, 19),
        ),
      );
    const [old, recent] = [
      redated(sorted.slice(0, 500), Date.now() - 3 * 86_400_000),
      redated(sorted.slice(500), Date.now()),
    ];
    const scenario = '--scenario=examples/scenarios/quota.yaml';
    const args = [`--db=${join(scratchFolder(), 'history.db')}`, scenario];
    const first = await serve(args);
    await first.post(old);
    await first.stop();
    const server = await serve([...args, '--retention=2d']);
    await until('the expiry', () => server.log.some((line) => line.includes('history has expired')));
    expect(await server.verdicts()).toEqual([]);
    await server.post(recent);
    await server.caughtUp();
    const ids = new Set(recent.map((line) => JSON.parse(line).auditID));
    const later = (await analyzed([...old, ...recent], [scenario])).filter(({ id }) => ids.has(id));
    expect(await server.verdicts()).toEqual(later);
    expect(await analyzed(recent, [scenario])).not.toEqual(later);
  });

  it('merges the small blocks of a live stream', async () => {
    const db = join(scratchFolder(), 'history.db');
    const server = await serve([`--db=${db}`]);
    for (const line of lines.slice(0, 400)) await server.post([line]);
    const store = new Store({ mode: 'read', path: db });
    await until('the merge', () => store.history.spans('default', 0).length < 200).finally(() => store.close());
    await server.post(lines.slice(400));
    await server.caughtUp();
    expect(await server.verdicts()).toEqual(await analyzed(lines));
  });

  it.each([
    [[], 'serve needs --db'],
    [['--db=x', '--topic=audit'], '--topic needs --brokers'],
    [['--db=x', '--brokers=kafka', '--topic=audit'], '--brokers takes host:port, or several with commas between them'],
    [['--db=x', '--tls-cert=a'], '--tls-cert needs --tls-key'],
    [['--db=x', '--tls-cert=absent', '--tls-key=b'], "ENOENT: no such file or directory, open 'absent'"],
    [['--role=ingest', '--route=a', '--db=x'], '--db has no meaning for --role ingest'],
    [
      ['--role=ingest', '--brokers=127.0.0.1:1', '--route=a', '--topic=a'],
      'the topic "a" cannot be both read and written',
    ],
  ])('refuses %j', async (args, message) => {
    expect(await cli(['serve', ...args])).toMatchObject({ code: 2, stderr: `kube-whatif: ${message}\n` });
    expect(existsSync('x')).toBe(false);
  });
});
