import { readdirSync, readFileSync } from 'node:fs';
import avsc from 'avsc';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromAvro, isAvro, toAvro } from '../../../ingest/kafka/avro.ts';
import { InputError } from '../../../kube/input-error.ts';

const event = {
  kind: 'Event',
  apiVersion: 'audit.k8s.io/v1',
  level: 'RequestResponse',
  auditID: '1',
  stage: 'ResponseComplete',
  requestURI: '/api/v1/namespaces/shop/pods',
  verb: 'create',
  user: { username: 'ci', groups: ['system:authenticated'], extra: { scope: ['a', 'b'] } },
  impersonatedUser: { username: 'alice' },
  sourceIPs: ['10.0.0.1'],
  userAgent: 'kubectl ☃',
  objectRef: { resource: 'pods', namespace: 'shop', name: 'web', apiVersion: 'v1' },
  responseStatus: { metadata: {}, status: 'Failure', message: 'no', details: { kind: 'pods' }, code: 403 },
  requestObject: { kind: 'Pod', spec: { nodeName: null } },
  responseObject: { kind: 'Status' },
  oldObject: { kind: 'Pod' },
  requestReceivedTimestamp: '2026-03-02T10:00:01.100000Z',
  stageTimestamp: '2026-03-02T10:00:01.135000Z',
  annotations: { 'authorization.k8s.io/decision': 'allow' },
};
const tally = { cluster: 'eu', events: 3, reads: 2, failed: 1, from: 1.7e15, to: 1.8e15, minutes: [29_000_000] };
const readSchema = (file) => JSON.parse(readFileSync(file, 'utf8'));

describe.each([
  ['plain', 'plain'],
  ['as JSON', 'json'],
  ['with Confluent framing', 70_000],
])('Avro %s', (_, encoding) => {
  it.each([
    ['an audit event', { cluster: 'eu', json: JSON.stringify(event) }],
    ['an event with a broken body', { json: JSON.stringify(event).replace('"spec":{', '"spec":') }],
    ['a review', { json: '{"kind":"AdmissionReview","request":{"uid":"1"}}' }],
    ['what was left out', { cluster: 'eu', tally, unreadable: [{ reason: 'not JSON', count: 1, places: ['a/0@1'] }] }],
  ])('carries %s unchanged', (_, content) => {
    const message = toAvro(content, encoding);
    expect(isAvro(message)).toBe(true);
    expect(fromAvro(message)).toEqual(content);
  });
});

it('frames as Confluent does', () => {
  expect([...toAvro({ unreadable: [] }, 0x01020304).subarray(0, 6)]).toEqual([0, 1, 2, 3, 4, 28]);
});

it.each(['', '{"kind":"Event"}', '\0\0\0\0\0', '\x1ckube-whatif/v2'])('does not take %j for Avro', (text) => {
  expect(isAvro(Buffer.from(text))).toBe(false);
});

it('refuses every message that is cut short', () => {
  const message = toAvro({ json: JSON.stringify(event) });
  for (let length = 0; length < message.length; length++) {
    expect(() => fromAvro(message.subarray(0, length))).toThrow(InputError);
  }
});

it('reads or refuses a damaged message, even one that claims a list of billions', () => {
  const message = toAvro({ json: JSON.stringify(event) });
  const lengths = fc.array(fc.constant(0xfe), { maxLength: 6 }).map((bytes) => Buffer.from([...bytes, 0x7e]));
  const survives = (at, length) => {
    try {
      return typeof fromAvro(Buffer.concat([message.subarray(0, at), length, message.subarray(at + 1)])) === 'object';
    } catch (error) {
      return error instanceof InputError;
    }
  };
  fc.assert(fc.property(fc.nat(message.length), lengths, survives), { seed: 1, numRuns: 5000 });
});

describe('published schemas', () => {
  const released = readdirSync('test/fixtures/avro');

  it.each(released)('%s and the current schema read each other, and share their first fields', (file) => {
    const schemas = [`test/fixtures/avro/${file}`, `schemas/${file.split('.')[0]}.avsc.json`].map(readSchema);
    const [old, current] = schemas.map((schema) => avsc.Type.forSchema(schema));
    expect(() => [old.createResolver(current), current.createResolver(old)]).not.toThrow();
    // Without a registry a reader cannot know the writer's schema, so fields may only be added at the end.
    expect(current.schema().fields.slice(0, old.fields.length)).toEqual(old.schema().fields);
  });

  it('reads a message from a later version that has another field', () => {
    const schema = readSchema('schemas/request.avsc.json');
    schema.fields.push({ name: 'later', type: 'string', default: '' });
    const content = { 'kube_whatif.v1.Text': { json: '{}' } };
    const message = avsc.Type.forSchema(schema).toBuffer({ apiVersion: 'kube-whatif/v1', content, later: 'more' });
    expect(fromAvro(message)).toEqual({ json: '{}' });
  });
});
