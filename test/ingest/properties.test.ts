import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PLATFORMS } from '../../bench/wrap.ts';
import { SHAPES, sortKeys } from './shapes.ts';
import { event, events, jsonLines, readFile, readMessage } from './support.ts';

/** FUZZ_SEED and FUZZ_TIMES explore further than the suite does. */
const runs = (count) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: count * Number(process.env.FUZZ_TIMES ?? 1),
});

const TIMES = { requestReceivedTimestamp: event(77).stageTimestamp, stageTimestamp: event(77).stageTimestamp };
const LOOK_ALIKES = [
  '","verb":"get","user":{',
  '"stage":"RequestReceived"',
  ',"responseObject":{}',
  '"auditID":"x"',
  '"objectRef":{"resource":"leases"}',
  `,${JSON.stringify(TIMES).slice(1)}`,
  JSON.stringify(event(99)),
  '/exec',
  '}}',
  '"',
  '\\',
  '\n',
  '\0',
  'é🦊<&>\u2028',
];
const text = fc
  .array(fc.oneof(fc.constantFrom(...LOOK_ALIKES), fc.string()), { maxLength: 3 })
  .map((parts) => parts.join(''));
const key = fc.oneof(
  text,
  fc.constantFrom('responseObject', 'oldObject', 'annotations', 'auditID', 'stageTimestamp', 'items'),
);
const inner = fc.oneof(text, fc.constantFrom(1, null, TIMES, { ...TIMES, annotations: { a: 'b' } }, event(98)));
const body = fc.option(fc.oneof(fc.dictionary(key, inner, { maxKeys: 3 }), fc.array(inner, { maxLength: 2 })), {
  nil: undefined,
});
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });

const changes = fc
  .record({
    auditID: text,
    stage: fc.constantFrom('ResponseComplete', 'ResponseComplete', 'ResponseStarted', 'RequestReceived', 'Panic'),
    verb: fc.constantFrom('create', 'create', 'patch', 'delete', 'get', 'watch'),
    query: text,
    username: text,
    userAgent: optional(text.filter(Boolean)),
    resource: fc.constantFrom('pods', 'events', 'widgets'),
    name: text,
    subresource: fc.constantFrom(undefined, undefined, 'status', 'exec'),
    code: fc.constantFrom(200, 201, 403, 409),
    message: optional(text.filter(Boolean)),
    requestObject: body,
    responseObject: body,
    annotations: optional(fc.dictionary(key, text, { maxKeys: 3 })),
  })
  .map(({ query, username, resource, name, subresource, code, message, ...rest }) => ({
    ...rest,
    requestURI: `/api/v1/namespaces/shop/${resource}/x/${subresource ?? ''}?${query}`,
    user: { username: `u${username}`, extra: { [`k${username}`]: [username] } },
    objectRef: { resource, namespace: 'shop', name, apiVersion: 'v1', subresource },
    responseStatus: { metadata: {}, message, code },
  }));
const story = fc.array(changes, { minLength: 1, maxLength: 6 }).map((all) => all.map((one, n) => event(n, one)));
const outcomeOf = ({ requests, counts, unreadable }) => ({ requests, counts, unreadable });

it('decides from the head and tail as a full parse does', () => {
  fc.assert(
    fc.property(changes, (one) => {
      const logged = event(1, one);
      const shortcut = readMessage(logged);
      // With its keys sorted, a line can only be parsed.
      expect(outcomeOf(shortcut)).toEqual(outcomeOf(readMessage(sortKeys(logged))));
      expect(shortcut.unreadable).toEqual({});
      for (const request of shortcut.requests) {
        const { auditID: id, requestURI: uri, user, requestObject, responseObject, annotations = {} } = logged;
        expect(request).toMatchObject({ id, uri, user, name: logged.objectRef.name, annotations });
        expect([request.requestObject, request.responseObject]).toEqual([requestObject, responseObject]);
      }
    }),
    runs(1000),
  );
});

it('is not misled by a key that has moved', () => {
  fc.assert(
    fc.property(changes, fc.nat(16), fc.nat(16), (one, from, to) => {
      const entries = Object.entries(event(1, one));
      entries.splice(to, 0, ...entries.splice(from, 1));
      expect(outcomeOf(readMessage(Object.fromEntries(entries)))).toEqual(outcomeOf(readMessage(event(1, one))));
    }),
    runs(500),
  );
});

it("reads GKE's bodies as text as it reads them parsed", () => {
  fc.assert(
    fc.property(changes, (one) => {
      const entry = PLATFORMS.GKE([JSON.stringify(event(1, one))]);
      expect(outcomeOf(readMessage(entry))).toEqual(outcomeOf(readMessage(JSON.stringify(JSON.parse(entry), null, 1))));
    }),
    runs(200),
  );
});

it('gives the same requests in any order, shape and split, with any repeated', async () => {
  const shape = fc.constantFrom(...Object.keys(SHAPES));
  const order = fc.array(fc.nat(5), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      story,
      shape,
      order,
      fc.integer({ min: 2000, max: 9000 }),
      async (logged, name, extra, chunkBytes) => {
        const shuffled = [...extra.flatMap((n) => logged[n] ?? []), ...logged.toReversed()];
        const { requests, unreadable } = await readFile(SHAPES[name](shuffled), { chunkBytes });
        const distinct = new Map(requests.map((request) => [`${request.time} ${request.identity}`, request]));
        expect(unreadable).toEqual({});
        expect([...distinct.values()]).toEqual(readMessage(jsonLines(logged)).requests);
      },
    ),
    runs(300),
  );
});

it('reads the line that is glued to one cut anywhere, and never takes the cut one for whole', () => {
  fc.assert(
    fc.property(changes, fc.nat(), (one, position) => {
      const first = JSON.stringify(event(1, one));
      const { requests, unreadable } = readMessage(
        first.slice(0, 1 + (position % (first.length - 1))) + JSON.stringify(event(2)),
      );
      expect(requests.filter(({ requestObject, responseObject }) => requestObject || responseObject)).toEqual(
        readMessage(event(2)).requests,
      );
      expect(Object.keys(unreadable)).not.toEqual([]);
    }),
    runs(1000),
  );
});

it('survives damage to any shape, keeps only lines that decode, and never quotes its input', async () => {
  const junk = fc.oneof(fc.uint8Array({ maxLength: 4 }), fc.constantFrom(...'{}[]",:\\\n\0', '', 'null', '{"items":['));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(40), junk), { minLength: 1, maxLength: 4 });
  const writers = [...Object.values(SHAPES), (all) => PLATFORMS.GKE(all.map((one) => JSON.stringify(one)))];
  await fc.assert(
    fc.asyncProperty(
      fc.nat(writers.length - 1),
      edits,
      fc.constantFrom(undefined, 700),
      async (shape, list, chunkBytes) => {
        let bytes = Buffer.from(writers[shape](events(4)));
        for (const [position, removed, inserted] of list) {
          const at = position % bytes.length;
          bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + removed)]);
        }
        const { rows, unreadable } = await readFile(bytes, { chunkBytes });
        for (const { request, time, namespace } of rows) {
          expect([request.time, request.namespace]).toEqual([time, namespace]);
          expect(() => [request.user, request.uri, request.status, request.dryRun, request.annotations]).not.toThrow();
        }
        expect(Object.keys(unreadable).join()).not.toMatch(/web-|shop/);
      },
    ),
    runs(1500),
  );
});

it('survives values of the wrong type under any key that a wrapper reads', () => {
  const keys =
    `auditID verb user objectRef resource responseStatus code annotations stageTimestamp request operation userInfo
    object protoPayload serviceName status labels results field value tables columns rows AuditId hits kubernetes audit
    resourceVersion deletionGracePeriodSeconds oldObject stream values resourceLogs logRecords body kvlistValue message timestamp metadata toString`.split(
      /\s+/,
    );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, 1, true, '', 'create', 'k8s.io', 'secrets', '{', 'H4sI', { toString: 1, valueOf: 1 }),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 12 }),
    ),
  }));
  const bases = [
    {},
    event(1),
    event(1, { objectRef: { resource: 'secrets' } }),
    JSON.parse(PLATFORMS.GKE([JSON.stringify(event(1))])),
    { operation: 'UPDATE', resource: { resource: 'pods' }, userInfo: {} },
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...bases),
      fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 4 }),
      (base, more) => {
        expect(() => readMessage({ ...base, ...more }).requests).not.toThrow();
      },
    ),
    runs(2000),
  );
});

it('reads each line of a large file once, and places a broken one, however long lines and ranges are', async () => {
  const lengths = fc.array(fc.oneof(fc.nat(9000), fc.nat(300_000)), { minLength: 20, maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(lengths, fc.integer({ min: 20_000, max: 900_000 }), async (paddings, chunkBytes) => {
      const logged = paddings.map((length, n) => event(n, { requestObject: { padding: 'x'.repeat(length) } }));
      const before = jsonLines(logged.slice(0, -3));
      const content = `${before}{"kind":"Event",\n${jsonLines(logged.slice(-3)).trimEnd()}`;
      const { rows, batches } = await readFile(content, { chunkBytes });
      expect(rows.map(({ line }) => `${line}\n`).join('') === jsonLines(logged)).toBe(true);
      const places = batches.flatMap(({ unreadable }) => unreadable.flatMap((it) => it.places));
      expect(places).toEqual([expect.stringMatching(`, byte ${before.length}$`)]);
    }),
    runs(15),
  );
});
