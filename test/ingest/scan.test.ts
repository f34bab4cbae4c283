import { describe, expect, it } from 'vitest';
import { linesOf, openIndex } from '../../ingest/block.ts';
import { Outcome } from '../../ingest/types.ts';
import { event, events, jsonLines, pod, readFile, readMessage, START } from './support.ts';

const ref = (resource, subresource = undefined, apiGroup = undefined) => ({
  objectRef: { resource, namespace: 'shop', name: 'x', apiGroup, apiVersion: 'v1', subresource },
});
const status = (code, message = undefined) => ({ responseStatus: { metadata: {}, message, code } });
const one = (changes) => readMessage(event(1, changes));

it.each([
  ['create', 201, undefined, 'CREATE'],
  ['update', 200, undefined, 'UPDATE'],
  ['update', 201, undefined, 'CREATE'],
  ['patch', 201, undefined, 'CREATE'],
  ['patch', 403, undefined, 'UPDATE'],
  ['deletecollection', 200, undefined, 'DELETE'],
  ['get', 101, 'exec', 'CONNECT'],
  ['create', 101, 'portforward', 'CONNECT'],
  ['get', 200, 'proxy', 'CONNECT'],
  ['get', 200, 'log', undefined],
  ['list', 200, undefined, undefined],
])('%s with code %i on subresource %s is %s', (verb, code, subresource, operation) => {
  const requestURI = `/api/v1/namespaces/shop/pods/x/${subresource ?? ''}`;
  const { rows, counts } = one({ verb, requestURI, ...status(code), ...ref('pods', subresource) });
  expect(rows[0]?.target.operation).toBe(operation);
  expect(counts.reads).toBe(operation ? 0 : 1);
});

it('sees an exec whose path is percent-encoded', () => {
  const { rows } = one({ verb: 'get', requestURI: '/api/v1/namespaces/shop/pods/x/%65xec', ...ref('pods', 'exec') });
  expect(rows).toHaveLength(1);
});

it('gives the start and the end of a session one time and identity', () => {
  const exec = { ...ref('pods', 'exec'), ...status(101) };
  const stages = ['RequestReceived', 'ResponseStarted', 'ResponseComplete'].map((stage, n) =>
    event(1, { ...exec, stage, stageTimestamp: event(n + 1).stageTimestamp }),
  );
  const [started, complete, ...others] = readMessage(jsonLines(stages)).rows;
  expect(others).toEqual([]);
  expect([complete.time, complete.identity]).toEqual([started.time, started.identity]);
  expect(complete.request.time).toBe(started.time);
});

it('tells apart two requests that share an id and a time', () => {
  const [a, b] = readMessage(jsonLines([event(1), event(1, ref('pods'))])).rows;
  expect(a.identity).not.toBe(b.identity);
});

it.each([
  [401, 'Unauthorized', undefined],
  [409, 'pods "x" already exists', undefined],
  [403, 'pods is forbidden: User "bob" cannot create resource "pods"', undefined],
  [403, 'pods "x" is forbidden: User "Bob Lee" cannot patch resource "pods"', undefined],
  [403, 'pods "x" is forbidden: violates PodSecurity "baseline:latest"', Outcome.refused],
  [403, 'admission webhook "a.b" denied the request: pods is forbidden: User "bob" cannot do it', Outcome.refused],
  [409, 'admission webhook "a.b" denied the request: taken', Outcome.refused],
  [401, `pods "x" is forbidden: ValidatingAdmissionPolicy 'p' with binding 'b' denied request: no`, Outcome.refused],
  [404, 'namespaces "shop" not found', Outcome.refused],
])('%i %s', (code, message, outcome) => {
  const { rows, counts } = one(status(code, message));
  expect(rows[0]?.outcome).toBe(outcome);
  expect(counts.failed).toBe(outcome ? 0 : 1);
});

it('finds the message of a refusal in the answer when the status lacks it', () => {
  const { requests } = one({ ...status(403), responseObject: { kind: 'Status', message: 'no' } });
  expect(requests[0].status).toEqual({ code: 403, message: 'no' });
});

it.each([
  [ref('leases', undefined, 'coordination.k8s.io'), true],
  [{ ...ref('leases', undefined, 'coordination.k8s.io'), ...status(403) }, false],
  [ref('leases', undefined, 'example.com'), false],
  [ref('deployments', 'status', 'apps'), true],
  [ref('resourcequotas', 'status'), false],
  [ref('pods', 'status'), true],
  [{ ...ref('pods', 'status'), responseObject: pod('x', { status: { phase: 'Failed' } }) }, false],
  [ref('pods', 'binding'), false],
])('noise, case %#', (changes, noise) => {
  expect(one(changes).rows[0].noise).toBe(noise);
});

it.each([
  ['/api/v1/namespaces', { resource: 'namespaces', name: 'new' }, 'new'],
  ['/api/v1/nodes', { resource: 'nodes', namespace: 'stray', name: 'n' }, ''],
  ['/apis/example.com/v1/widgets', { resource: 'widgets', namespace: 'stray', apiGroup: 'example.com' }, ''],
  ['/apis/example.com/v1/namespaces/a/widgets', { resource: 'widgets', namespace: 'a', apiGroup: 'example.com' }, 'a'],
])("the namespace of a create at %s is admission's", (requestURI, objectRef, namespace) => {
  const [row] = one({ requestURI, objectRef }).rows;
  expect([row.namespace, row.request.namespace]).toEqual([namespace, namespace]);
});

it.each([
  ['create', '?fieldManager=a&dryRun=All', pod('x'), undefined, true],
  ['create', '?fieldManager=dryRun%3DAll', pod('x', { dryRun: ['All'] }), undefined, false],
  ['delete', '', { dryRun: ['All'] }, undefined, true],
  ['delete', '?dryRun=All', undefined, undefined, true],
  ['delete', '?dryRun=All', { kind: 'DeleteOptions' }, undefined, false],
  ['create', '', { deleteOptions: { dryRun: ['All'] } }, 'eviction', true],
])('dry run: %s%s, case %#', (verb, query, requestObject, subresource, dryRun) => {
  const requestURI = `/api/v1/namespaces/shop/pods${query}`;
  expect(one({ verb, requestURI, requestObject, ...ref('pods', subresource) }).requests[0].dryRun).toBe(dryRun);
});

it('gives admission the impersonated user', () => {
  const [{ user, impersonator }] = one({ impersonatedUser: { username: 'admin' } }).requests;
  expect([user, impersonator]).toEqual([{ username: 'admin' }, 'dev']);
});

it("tallies the span, the minutes and the control plane's newest version", () => {
  const agents = ['kube-scheduler/v1.33.1 (linux)', 'kube-controller-manager/v1.34.0 (linux)', 'kubectl/v1.36.0'];
  const { tallies } = readMessage(jsonLines(agents.map((userAgent, n) => event(n * 90, { userAgent }))));
  const minute = START / 60e6;
  expect(tallies).toMatchObject([
    {
      from: START,
      to: START + 180e6,
      minutes: [minute, minute + 1, minute + 3],
      version: { minor: 34, time: START + 90e6 },
    },
  ]);
});

describe('blocks', () => {
  const lease = event(1, ref('leases', undefined, 'coordination.k8s.io'));

  it('leave lines in their file, unless history is kept', async () => {
    const log = jsonLines(events(3).reverse());
    expect((await readFile(log)).blocks).toMatchObject([{ payload: { start: 0 }, from: START, to: START + 2e6 }]);
    const [block] = (await readFile(log, { keep: 'history' })).blocks;
    expect(block.payload).not.toHaveProperty('path');
    expect(linesOf(block).map(String)).toEqual(events(3).map((item) => JSON.stringify(item)));
  });

  it('drop the bodies of noise only when told that they may', () => {
    const bodies = (keep) =>
      readMessage(jsonLines([event(0), lease]), { keep }).requests.map((r) => !!r.responseObject);
    expect(bodies('lines')).toEqual([true, true]);
    expect(bodies('lines-without-noise-bodies')).toEqual([true, false]);
  });

  it('share their targets, and open from unaligned memory', () => {
    const [a, b] = [1, 2].map((n) => readMessage(event(n)).blocks[0].index);
    const unaligned = Buffer.concat([Buffer.alloc(3), b]).subarray(3);
    expect(openIndex(unaligned).targets[0]).toBe(openIndex(a).targets[0]);
  });

  it('keep the stored format of the index', () => {
    const index = Buffer.from(readMessage(event(1)).blocks[0].index);
    expect([index.toString('hex', 0, 38), index.toString('utf8', 38)]).toMatchInlineSnapshot(`
      [
        "010000000100000000a9b9991e301943ceb453b1000000000000000000000000870300000000",
        "[["shop"],[["CREATE","","v1","pods",""]]]",
      ]
    `);
  });

  it('stay small however large the message is', () => {
    const big = (n) => event(n, { requestObject: { padding: 'x'.repeat(2 ** 20) } });
    expect(readMessage(jsonLines([...Array(10).keys()].map(big))).blocks).toHaveLength(3);
  });
});
