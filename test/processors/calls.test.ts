import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { analyze } from '../support/differential.ts';
import { podIn, rule, webhook } from '../support/extensions.ts';
import { has } from '../support/needs.ts';
import { freePorts, startProcess } from '../support/processes.ts';
import { reviewing, startWebhookServer } from '../support/webhook-server.ts';

describe.skipIf(!has('opa'))('a real OPA server as the webhook', () => {
  it('refuses exactly the pods of the example log that lack a readiness probe', async () => {
    const [port] = await freePorts(1);
    const folder = mkdtempSync(join(tmpdir(), 'opa-'));
    const opa = startProcess(
      'opa',
      ['run', '--server', '--skip-version-check', `--addr=127.0.0.1:${port}`, 'examples/webhook/policy.rego'],
      folder,
    );
    onTestFinished(() => opa.stop().then(() => rmSync(folder, { recursive: true })));
    await opa.ready(async () => (await fetch(`http://127.0.0.1:${port}/health`)).ok);

    const [log, state, scenario] = ['audit.jsonl.gz', 'state.yaml', 'webhook/probes.yaml'].map((file) =>
      resolve('examples', file),
    );
    const verdicts = await analyze({}, [
      log,
      '--state',
      state,
      '--scenario',
      scenario,
      '--webhook',
      `opa=http://127.0.0.1:${port}`,
      '--workers',
      '2',
    ]);
    const events = gunzipSync(readFileSync(log))
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const created = events.filter(({ verb, responseObject }) => verb === 'create' && responseObject?.kind === 'Pod');
    const wanted = created.map(({ responseObject }) => {
      const names = responseObject.spec.containers
        .filter(({ readinessProbe }) => !readinessProbe)
        .map(({ name }) => name);
      return names.length
        ? `admission webhook "probes.example.com" denied the request: add a readiness probe to ${names.sort().join(', ')}`
        : 'allow';
    });
    const byId = new Map(verdicts.map(({ id, message, verdict }) => [id, message ?? verdict]));
    expect(created.map(({ auditID }) => byId.get(auditID))).toEqual(wanted);
    expect(wanted).toContain('allow');
    expect(new Set(wanted).size).toBeGreaterThan(1);
  });
});

describe.skipIf(!has('openssl'))("a scenario's webhook", () => {
  const PASSWORD = btoa('correct horse');
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { namespace: 'shop', name: 'db' },
    data: { password: PASSWORD },
  };
  const time = '2026-01-01T00:00:00.000000Z';
  const creating = (object, resource) => ({
    ...{
      kind: 'Event',
      apiVersion: 'audit.k8s.io/v1',
      level: 'RequestResponse',
      auditID: resource,
      stage: 'ResponseComplete',
    },
    ...{ requestURI: `/api/v1/namespaces/shop/${resource}`, verb: 'create', user: { username: 'alice' } },
    ...{ objectRef: { resource, ...object.metadata, apiVersion: 'v1' }, responseStatus: { code: 201 } },
    ...{ requestObject: object, responseObject: object, requestReceivedTimestamp: time, stageTimestamp: time },
  });

  async function run(event, fields, mapping) {
    const server = await startWebhookServer({ '/guard': reviewing(() => ({ allowed: false })) });
    onTestFinished(server.stop);
    const clientConfig = { url: `${server.url}/guard`, caBundle: server.caBundle };
    const scenario = webhook('Validating', 'guard', { clientConfig, rules: [rule('*')], ...fields });
    const files = { 'audit.jsonl': `${JSON.stringify(event)}\n`, 'guard.json': JSON.stringify(scenario) };
    const [verdict] = await analyze(files, ['audit.jsonl', '--scenario', 'guard.json', ...mapping(server.url)]);
    return { verdict, received: server.received.map(({ body }) => body.request) };
  }

  it('is not called at the URL in its manifest', async () => {
    const { verdict, received } = await run(creating(podIn('shop', 'web'), 'pods'), {}, () => []);
    const reason =
      'The webhook guard.example.com was not called. Say where it runs with --webhook guard.example.com=URL.';
    expect(verdict).toMatchObject({ verdict: 'unknown', reason });
    expect(received).toEqual([]);
  });

  it('gives unknown when it cannot be reached, even if it would fail open', async () => {
    const [port] = await freePorts(1);
    const { verdict } = await run(creating(podIn('shop', 'web'), 'pods'), { failurePolicy: 'Ignore' }, () => [
      '--webhook',
      `guard=https://127.0.0.1:${port}`,
    ]);
    expect(verdict).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining('ECONNREFUSED') });
  });

  it("gets a dry run, with a Secret's keys and none of its values", async () => {
    const { verdict, received } = await run(creating(secret, 'secrets'), {}, (url) => [
      '--webhook',
      `guard.example.com=${url}`,
    ]);
    expect(verdict.verdict).toBe('deny');
    expect(received[0]).toMatchObject({
      dryRun: true,
      options: { dryRun: ['All'] },
      object: { data: { password: '' } },
    });
    expect(JSON.stringify(received)).not.toContain(PASSWORD);
  });
});
