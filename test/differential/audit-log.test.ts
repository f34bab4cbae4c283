import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { resourceId } from '../../kube/resources.ts';
import { AuditPolicy } from '../../reports/doctor/audit-policy.ts';
import { readMessage, recommendedPolicy } from '../ingest/support.ts';
import { create, patch, remove } from '../support/api-client.ts';
import { API_SERVER, startApiServer } from '../support/api-server.ts';
import { has } from '../support/needs.ts';
import { until } from '../support/processes.ts';

const PASSWORD = 'hunter2-hunter2';
const auditPolicy = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    { level: 'None', nonResourceURLs: ['*'] },
    { level: 'Metadata', resources: [{ group: '', resources: ['services/*'] }] },
    { level: 'Request', verbs: ['patch'], resources: [{ group: '', resources: ['*/status', 'configmaps'] }] },
    { level: 'Metadata', namespaces: [''], resources: [{ group: 'scheduling.k8s.io' }] },
    { level: 'RequestResponse' },
  ],
};

const object = (kind, more = {}, apiVersion = 'v1') => ({
  apiVersion,
  kind,
  metadata: { name: 'a', namespace: 'default' },
  ...more,
});
const secret = object('Secret', { stringData: { password: PASSWORD } });
const service = object('Service', { spec: { ports: [{ port: 80 }] } });
const configMap = object('ConfigMap');
const account = object('ServiceAccount');

const REQUESTS = {
  secret: create(secret),
  'json-patch': patch(secret, 'json', [{ op: 'add', path: '/data/other', value: btoa(PASSWORD) }]),
  'bad-patch': patch(secret, 'merge', { data: { other: PASSWORD } }),
  'bad-strategic-patch': patch(secret, 'strategic', { data: { other: PASSWORD }, type: 1 }),
  account: create(account),
  token: {
    ...create({ spec: {}, ...object('TokenRequest', {}, 'authentication.k8s.io/v1') }),
    path: '/api/v1/namespaces/default/serviceaccounts/a/token',
  },
  service: create(service),
  status: patch(service, 'merge', { status: {} }, { subresource: 'status' }),
  apply: patch(configMap, 'apply', configMap),
  'stray-namespace': create(object('PriorityClass', { value: 1 }, 'scheduling.k8s.io/v1')),
  'dry-run-in-url-only': remove(configMap, { dryRun: true, body: { kind: 'DeleteOptions', apiVersion: 'v1' } }),
};

describe.skipIf(!has(...API_SERVER))("a real API server's log", () => {
  let server;
  let log;
  const answers = {};
  const read = (id) => log.requests.find((request) => request.id === id);

  beforeAll(async () => {
    server = await startApiServer({ auditPolicy });
    for (const [id, request] of Object.entries(REQUESTS)) answers[id] = await server.request({ ...request, id });
    await until('the last event', () => server.events().some(({ auditID }) => auditID === 'dry-run-in-url-only'));
    const bytes = readFileSync(server.auditLog);
    log = readMessage(bytes.subarray(0, bytes.lastIndexOf(10)));
  });
  afterAll(() => server?.stop());

  it('is read whole, and leaves no secret in history', () => {
    const values = new RegExp(`${PASSWORD}|${btoa(PASSWORD)}|${answers.token.body.status.token}`);
    expect(readFileSync(server.auditLog, 'utf8')).toMatch(values);
    expect(log.unreadable).toEqual({});
    expect(Object.keys(REQUESTS).filter((id) => !read(id))).toEqual([]);
    expect(log.rows.map(({ line }) => String(line)).filter((line) => values.test(line))).toEqual([]);
  });

  it("gives admission's attributes", () => {
    expect(read('apply').target.operation).toBe('CREATE');
    expect(read('stray-namespace').namespace).toBe('');
  });

  it('calls a delete a dry run only if the object stayed', async () => {
    const { code } = await server.request({ path: '/api/v1/namespaces/default/configmaps/a' });
    expect(read('dry-run-in-url-only').dryRun).toBe(code === 200);
  });

  it('has the levels that doctor foresees', () => {
    const policy = new AuditPolicy({ object: auditPolicy, file: 'policy' });
    const logged = server.events().filter(({ auditID }) => auditID in REQUESTS);
    const foreseen = logged.map(({ verb, objectRef: { apiGroup = '', resource, subresource } }) => {
      const name = [resourceId({ group: apiGroup, resource }), subresource].filter(Boolean).join('/');
      return policy.rulings(name, verb).at(-1).level;
    });
    expect(foreseen).toEqual(logged.map(({ level }) => level));
    expect(new Set(foreseen).size).toBe(3);
  });
});

it.skipIf(!has(...API_SERVER))('logs objects and no secret under the policy that the manual recommends', async () => {
  const server = await startApiServer({ auditPolicy: recommendedPolicy() });
  onTestFinished(() => server.stop());
  await server.must(create(secret));
  await server.must(create(service, { id: 'service' }));
  const logged = await until('the last event', () => server.events().find(({ auditID }) => auditID === 'service'));
  expect(logged.responseObject.kind).toBe('Service');
  expect(readFileSync(server.auditLog, 'utf8')).not.toMatch(new RegExp(`${PASSWORD}|${btoa(PASSWORD)}`));
});
