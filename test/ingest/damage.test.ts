import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { framingOf } from '../../ingest/framings/index.ts';
import { MAX_EVENT_BYTES, MAX_INFLATED_BYTES, MIB } from '../../ingest/limits.ts';
import { readChunk } from '../../ingest/read-chunk.ts';
import { Reason } from '../../ingest/reasons.ts';
import { messageChunk, planChunks } from '../../ingest/sources.ts';
import { InputError } from '../../kube/input-error.ts';
import { SHAPES } from './shapes.ts';
import { event, events, jsonLines, readFile, readMessage, readPaths, START, saved } from './support.ts';

const line = (n, changes = {}) => JSON.stringify(event(n, changes));
const cut = (text) => text.slice(0, text.indexOf('containers'));
const whole = ({ rows }) => rows.filter(({ request }) => request.responseJson()).map(({ request }) => request.name);

describe.each([undefined, 512])('with chunks of %s bytes', (chunkBytes) => {
  const read = (content) => readFile(content, { chunkBytes });

  it('counts broken and foreign lines by cause, and says where they are', async () => {
    const before = `${line(0)}\nI0302 started\n\n{"level":"info"}\n`;
    const { names, batches, unreadable } = await read(`${before}{"kind":"Eve\n${line(1)}`);
    expect(names).toEqual(['web-0', 'web-1']);
    expect(unreadable).toEqual({ [Reason.unrelated]: 2, [Reason.broken]: 1 });
    expect(batches.flatMap((batch) => batch.unreadable).find(({ reason }) => reason === Reason.broken).places).toEqual([
      `${saved('')}, byte ${before.length}`,
    ]);
  });

  it('keeps the head of a write that is cut short, at the time of its neighbour', async () => {
    const { requests, unreadable } = await read(`${line(0)}\n${line(1)}\n${cut(line(2))}`);
    expect(unreadable).toEqual({ [Reason.cutShort]: 1 });
    expect(requests.find(({ name }) => name === 'web-2')).toMatchObject({
      time: START + 1e6,
      namespace: 'shop',
      requestObject: undefined,
      annotations: { 'audit.k8s.io/truncated': 'true' },
    });
  });

  it('finds the write that is glued to a cut read or write', async () => {
    const log = `${cut(line(0, { verb: 'get' }))}${line(1)}\n${cut(line(2))}${line(3)}\n`;
    const content = await read(log);
    expect(whole(content)).toEqual(['web-1', 'web-3']);
    expect(content.names.toSorted()).toEqual(['web-1', 'web-2', 'web-3']);
  });

  it('passes over the zeros that logrotate leaves', async () => {
    const zeros = '\0'.repeat(5000);
    const { names, unreadable } = await read(`${zeros}${line(0)}\n${line(1)}${zeros}${line(2)}\n${zeros}`);
    expect([names, unreadable]).toEqual([['web-0', 'web-1', 'web-2'], {}]);
  });

  it('reads all that a truncated gzip holds', async () => {
    const zipped = gzipSync(jsonLines(events(300)));
    const content = await read(zipped.subarray(0, zipped.length - 100));
    expect(whole(content).length).toBeGreaterThan(280);
    expect(content.unreadable[Reason.gzip]).toBe(1);
  });

  it('reads a gzip that is followed by padding', async () => {
    expect((await read(Buffer.concat([gzipSync(jsonLines(events(3))), Buffer.alloc(2000)]))).rows).toHaveLength(3);
  });

  it.each([
    'one array',
    'an indented array',
    'an EventList',
    'a CloudWatch subscription',
    'OTLP',
    'Loki',
    'a console CSV',
  ])('saves the whole items of %s that is cut short', async (shape) => {
    const text = SHAPES[shape](events(10));
    const content = await read(text.slice(0, text.lastIndexOf('containers')));
    expect(whole(content)).toHaveLength(9);
    expect(Object.values(content.unreadable)).toEqual([1]);
  });

  it.each(['id-4', '"id-4', '{'])('loses only the item of an array that has %s for a value', async (value) => {
    const content = await read(SHAPES['an indented array'](events(10)).replace('"id-4"', value));
    expect(whole(content)).toHaveLength(9);
    expect(Object.keys(content.unreadable)).toEqual([Reason.broken]);
  });
});

it('reads the head of an event from a wrapper that was cut with it', () => {
  expect(readMessage(cut(SHAPES.Filebeat([event(1)]))).names).toEqual(['web-1']);
});

it('does not take a long first line for the start of an indented document', () => {
  const first = JSON.stringify({ message: line(0, { userAgent: ','.repeat(5000) }) });
  expect(framingOf(Buffer.from(`${first}\n`)).name).toBe('lines');
});

it.each([[{ toString: null }], [[]], ['x']])('takes a status code of %j for none', (code) => {
  expect(readMessage(event(1, { responseStatus: { code } })).requests).toMatchObject([{ status: undefined }]);
});

it('keeps the place of every bad message', () => {
  const places = [1, 2, 3, 4, 5].map((offset) => `audit/0@${offset}`);
  const chunk = messageChunk(places.map((place) => ({ value: Buffer.from('{"a'), place })));
  const { unreadable } = readChunk(chunk, { cluster: 'default', keep: 'history' });
  expect(unreadable).toEqual([{ reason: Reason.broken, count: 5, places }]);
});

describe('paths', () => {
  it('reads a folder with rotated files once, whatever links to them', async () => {
    const folder = dirname(saved(jsonLines([event(2)]), 'logs/audit.log'));
    saved(gzipSync(jsonLines([event(1)])), 'logs/old/audit-2026-03-02.log.gz');
    saved('junk', 'logs/.DS_Store');
    symlinkSync(folder, join(folder, 'loop'));
    const { names, unreadable } = await readPaths([folder, join(folder, 'audit.log')]);
    expect([names, unreadable]).toEqual([['web-1', 'web-2'], {}]);
  });

  it('names a missing file', async () => {
    await expect(planChunks(['no/such.log'])).rejects.toEqual(
      new InputError('cannot read no/such.log: no such file or directory'),
    );
  });

  it('names an archive for what it is', async () => {
    expect((await readFile(`PK\x03\x04${'x'.repeat(9000)}`, { chunkBytes: 512 })).unreadable).toEqual({
      [Reason.archive]: 1,
    });
  });
});

describe('limits', () => {
  const padded = (n, bytes) => line(n, { requestObject: { padding: 'x'.repeat(bytes) } });

  it.each([
    ['plain', (text) => text],
    ['gzip', (text) => gzipSync(text, { level: 1 })],
  ])('reads a line of 6 MiB, and only the head of one past the limit: %s', async (_, pack) => {
    const content = await readFile(
      pack(`${line(0)}\n${padded(1, 6 * MIB)}\n${padded(2, 2 * MAX_EVENT_BYTES)}\n${line(3)}\n`),
    );
    expect(whole(content)).toEqual(['web-0', 'web-1', 'web-3']);
    expect(content.names).toContain('web-2');
    expect(content.unreadable).toEqual({ [Reason.tooLarge]: 1 });
  });

  it('refuses a message that inflates past the limit', () => {
    const bomb = Buffer.concat(Array(MAX_INFLATED_BYTES / MIB + 1).fill(gzipSync(Buffer.alloc(MIB))));
    expect(readMessage(bomb).unreadable).toEqual({ [Reason.tooInflated]: 1 });
  });

  it('drops a body that is nested too deeply to be rewritten', () => {
    const deep = `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`;
    const { requests } = readMessage(`{"requestObject":${deep},${line(1, { requestObject: undefined }).slice(1)}`);
    expect(requests).toMatchObject([{ name: 'web-1', requestObject: undefined }]);
  });

  it("drops a response that is nested too deeply from the API server's own line", () => {
    const deep = line(1).replace('"Pending"', `${'['.repeat(10_000)}${']'.repeat(10_000)}`);
    expect(readMessage(deep).requests).toMatchObject([{ requestObject: { kind: 'Pod' }, responseObject: undefined }]);
  });

  it.each([
    ['the managed fields of a pod', 'pods', (forged) => ({ metadata: { managedFields: [{ fieldsV1: forged }] } })],
    ['a custom resource that is named like a workload', 'jobs', (forged) => ({ spec: forged })],
  ])('is not misled by a response forged in %s', (_, resource, around) => {
    const requestObject = { kind: 'Pod', ...around({ a: {}, responseObject: { kind: 'Pod', spec: {} } }) };
    const objectRef = {
      resource,
      namespace: 'shop',
      apiGroup: resource === 'jobs' ? 'example.com' : undefined,
      apiVersion: 'v1',
    };
    for (const responseObject of [event(1).responseObject, undefined]) {
      const [request] = readMessage(line(1, { objectRef, requestObject, responseObject })).requests;
      expect([request.requestObject, request.responseObject]).toEqual([requestObject, responseObject]);
    }
  });

  it('refuses a string with more escapes than a pattern can take', () => {
    expect(readMessage(`[{"a":"${'\\n'.repeat(8 * MIB)}"}]`).unreadable).toEqual({ [Reason.broken]: 1 });
  });

  it('refuses wrappers without end', () => {
    const wrapped = `${'{"event":'.repeat(100)}${line(1)}${'}'.repeat(100)}`;
    expect(readMessage(wrapped).unreadable).toEqual({ [Reason.tooWrapped]: 1 });
  });

  it.each([
    '{',
    '[',
    '{"a":[\n',
    '[\n',
    '{"',
    '"\\',
    '{"kind":"Event","apiVersion":"audit.k8s.io/v1",',
    '{"items":[',
    '{}',
    ' ',
    '\n',
    'a,',
  ])('gets through 256 KiB of %j', (unit) => {
    expect(readMessage(unit.repeat(MIB / 4 / unit.length)).rows).toEqual([]);
  });
});
