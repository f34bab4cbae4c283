import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { PLATFORMS } from '../../bench/wrap.ts';
import { Reason } from '../../ingest/reasons.ts';
import { Outcome } from '../../ingest/types.ts';
import { SHAPES } from './shapes.ts';
import { event, events, jsonLines, pod, readFile, readMessage, START } from './support.ts';

const sample = (name) => readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url));
const specs = ({ requests }) =>
  requests.map(({ name, user, responseObject }) => [name, user.username, responseObject.spec]);

describe.each(Object.entries(SHAPES))('%s', (_, write) => {
  const story = [...events(40), event(40, { user: { username: 'zoë 🦊' } })];
  const expected = readMessage(jsonLines(story)).requests;

  it('reads alike as a message, as a file and in small chunks', async () => {
    const content = write(story);
    const chunked = await readFile(content, { chunkBytes: 4096 });
    for (const read of [readMessage(content), await readFile(content), chunked]) {
      expect(read.unreadable).toEqual({});
      expect(read.requests).toEqual(expected);
    }
    expect(chunked.sizes.length).toBeGreaterThan(Buffer.isBuffer(content) ? 0 : 5);
    expect(chunked.inputBytes).toBe(chunked.totalBytes);
  });
});

describe('samples', () => {
  const native = readMessage(sample('apiserver-log.jsonl'));

  it.each([
    ['aks-table.csv', 'demo'],
    ['aks-table-query.json', 'demo'],
    ['eks-firehose-s3-object', 'demo'],
    ['elastic-integration-hits.jsonl', 'default'],
    ['gke-bigquery.jsonl', 'demo'],
    ['gke-logentry.jsonl', 'demo'],
    ['otel-otlp.binpb', 'demo'],
  ])('%s tells the same story, of cluster %s', async (name, cluster) => {
    const many = name.endsWith('.binpb') ? Buffer.concat([sample(name), sample(name)]) : undefined;
    if (many) expect((await readFile(many, { chunkBytes: 1024 })).rows).toHaveLength(6);
    const read = await readFile(sample(name), { chunkBytes: 4096 });
    expect(specs(read)).toEqual(specs(native));
    expect(read.rows.map(({ time, identity }) => [time, identity])).toEqual(
      native.rows.map(({ time, identity }) => [time, identity]),
    );
    expect(read.requests[0].annotations['pod-security.kubernetes.io/enforce-policy']).toBe('privileged:latest');
    expect(read.counts).toEqual({ events: 4, reads: 1, failed: 0 });
    expect(read.clusters).toEqual([cluster]);
  });

  it.each(['apiserver-legacy.log', 'eks-truncated.json.gz', 'aks-skipped-object.json'])(
    '%s has three pod creates without bodies',
    (name) => {
      const create = { namespace: 'shop', target: { operation: 'CREATE', resource: 'pods' }, status: { code: 201 } };
      const bodiless = { ...create, requestObject: undefined, responseObject: undefined };
      expect(readMessage(sample(name)).requests).toMatchObject([bodiless, bodiless, bodiless]);
    },
  );

  it.each([
    ['in upper case', (header) => header.toUpperCase()],
    [
      'with spaces and a time zone',
      (header) => header.replace(/([a-z])([A-Z])/g, '$1 $2').replaceAll('Time"', 'Time [UTC]"'),
    ],
    ["after PowerShell's type line", (header) => `\ufeff#TYPE System.Object\r\n${header}`],
  ])('reads a CSV header %s', async (_, respell) => {
    const respelt = sample('aks-table.csv').toString().replace(/^.*/, respell);
    expect((await readFile(respelt, { chunkBytes: 4096 })).requests).toEqual(native.requests);
  });

  it('takes the time that kube-audit-rest adds to a review', () => {
    const { rows } = readMessage(sample('kube-audit-rest.jsonl'));
    expect(rows.map(({ time }) => time)).toEqual(native.rows.map(({ time }) => time));
  });
});

describe('cluster names', () => {
  const line = JSON.stringify(event(1));
  it.each([
    [{ ...event(1), cluster: 'eu' }, 'eu'],
    [{ ...event(1), openshift: { cluster_id: 'eu' } }, 'eu'],
    [{ labels: { cluster: 'eu' }, line }, 'eu'],
    [{ fields: { 'k8s.cluster.name': 'eu' }, event: line }, 'eu'],
    [{ '@log': '1:/aws/eks/eu/cluster', '@message': line }, 'eu'],
    [{ ResourceId: '/SUBSCRIPTIONS/1/MANAGEDCLUSTERS/EU', log_s: line }, 'eu'],
    [{ message: line }, 'from-the-url'],
  ])('case %#', (record, cluster) => {
    expect(readMessage(record, { cluster: 'from-the-url' }).clusters).toEqual([cluster]);
  });
});

it('never looks for events inside an event', () => {
  const forged = { items: [event(2)], message: JSON.stringify(event(3)), log: event(4) };
  for (const write of Object.values(SHAPES)) {
    expect(readMessage(write([event(1, { requestObject: forged, responseObject: forged })])).names).toEqual(['web-1']);
  }
});

describe('GKE', () => {
  const entry = (changes) => JSON.parse(PLATFORMS.GKE([JSON.stringify(event(1, changes))]));
  const failure = { kind: 'Status', status: 'Failure', message: 'denied', reason: 'Invalid', code: 422 };

  it('takes a refusal from the Status, else from the gRPC code', () => {
    const withStatus = entry({ responseStatus: { code: 422 }, responseObject: failure });
    const without = entry({ responseStatus: { code: 403, message: 'denied' }, responseObject: undefined });
    expect(readMessage(withStatus).requests[0].status).toEqual({ code: 422, message: 'denied', reason: 'Invalid' });
    expect(readMessage(without).requests[0].status).toEqual({ code: 403, message: 'denied' });
  });

  it('reads a dry run from its label, and a subresource of a namespace', () => {
    const objectRef = { resource: 'namespaces', name: 'shop', apiVersion: 'v1', subresource: 'finalize' };
    expect(readMessage(entry({ verb: 'update', objectRef, requestURI: '/?dryRun=All' })).requests).toMatchObject([
      { dryRun: true, namespace: 'shop', target: { resource: 'namespaces', subresource: 'finalize' } },
    ]);
  });

  it.each([
    ['2026-03-02T10:00:01Z', 'CREATE'],
    ['2026-03-02T09:00:00Z', 'UPDATE'],
  ])('calls an apply to an object made at %s %s', (creationTimestamp, operation) => {
    const responseObject = pod('web', { metadata: { creationTimestamp, managedFields: [{ operation: 'Apply' }] } });
    expect(readMessage(entry({ verb: 'patch', responseObject })).rows[0].target.operation).toBe(operation);
  });

  it('is not misled by a body that holds look-alike keys', () => {
    const requestObject = { kind: 'Widget', response: { '@type': 'x', a: 1 }, request: { '@type': 'y' } };
    const record = entry({ requestObject, responseObject: undefined });
    expect(readMessage(record).requests).toMatchObject([{ requestObject, responseObject: undefined }]);
    expect(readMessage(record).requests).toEqual(readMessage(JSON.stringify(record, null, 1)).requests);
  });

  it("passes over other services' entries", () => {
    const other = entry({});
    other.protoPayload.serviceName = 'compute.googleapis.com';
    expect(readMessage(other).unreadable).toEqual({ [Reason.unrelated]: 1 });
  });
});

it('does not take a Namespace that lost its metadata in Elastic for one without labels', () => {
  const body = { kind: 'Namespace', apiVersion: 'v1', spec: {} };
  const audit = event(1, {
    objectRef: { resource: 'namespaces', name: 'shop' },
    requestObject: body,
    responseObject: body,
  });
  expect(readMessage({ _source: { kubernetes: { audit } } }).requests).toMatchObject([
    { requestObject: undefined, responseObject: undefined, annotations: { 'kube-whatif/metadata-lost': 'true' } },
  ]);
});

describe('AdmissionReviews', () => {
  const stored = pod('web', { metadata: { name: 'web', creationTimestamp: '2026-03-02T10:00:00Z' } });
  const review = (operation, fields) => ({
    kind: 'AdmissionReview',
    request: {
      uid: operation,
      resource: { group: '', version: 'v1', resource: 'pods' },
      namespace: 'shop',
      name: 'web',
      operation,
      userInfo: { username: 'dev' },
      ...fields,
    },
  });

  it('keeps both objects and the options, and has no outcome', () => {
    const fields = { object: pod('new'), oldObject: stored, options: { kind: 'UpdateOptions' }, dryRun: true };
    expect(readMessage(review('UPDATE', fields)).requests).toMatchObject([
      {
        outcome: Outcome.unrecorded,
        status: undefined,
        dryRun: true,
        requestObject: fields.options,
        responseObject: fields.object,
        oldObject: stored,
      },
    ]);
  });

  it('orders the requests of one second by what they do', () => {
    const reviews = [
      review('DELETE', { oldObject: stored }),
      review('UPDATE', { object: stored, oldObject: stored }),
      review('CREATE', { object: stored }),
    ];
    expect(readMessage(jsonLines(reviews)).requests.map(({ id }) => id)).toEqual(['CREATE', 'UPDATE', 'DELETE']);
  });

  it("takes the message's time when the objects have none", () => {
    const { rows } = readMessage(review('CONNECT', { subResource: 'exec', object: {} }), { time: START + 5 });
    expect(rows).toMatchObject([{ time: START + 5, target: { operation: 'CONNECT' } }]);
  });

  it('reads its own line of history as the same request', () => {
    const first = readMessage(review('DELETE', { oldObject: stored }));
    expect(readMessage(first.rows[0].line).requests).toEqual(first.requests);
  });
});
