import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { openIndex, readLines } from '../../ingest/block.ts';
import { readChunk } from '../../ingest/read-chunk.ts';
import { decodeRequest } from '../../ingest/request.ts';
import { messageChunk, planChunks, transferList } from '../../ingest/sources.ts';
import { formatTime } from '../../kube/time.ts';
import { parseDocuments } from '../../kube/yaml.ts';

export const START = Date.UTC(2026, 2, 2, 10) * 1000;

export const pod = (name, more = {}) => ({
  kind: 'Pod',
  apiVersion: 'v1',
  metadata: { name, namespace: 'shop' },
  spec: { containers: [{ name: 'web', image: 'web:1' }] },
  ...more,
});

/** The create of pod `web-N` at second N, with its keys in the API server's order. */
export const event = (n, changes = {}) => ({
  kind: 'Event',
  apiVersion: 'audit.k8s.io/v1',
  level: 'RequestResponse',
  auditID: `id-${n}`,
  stage: 'ResponseComplete',
  requestURI: '/api/v1/namespaces/shop/pods',
  verb: 'create',
  user: { username: 'dev', groups: ['developers'] },
  impersonatedUser: undefined,
  sourceIPs: ['192.0.2.1'],
  userAgent: 'kubectl/v1.34.3',
  objectRef: { resource: 'pods', namespace: 'shop', name: `web-${n}`, apiVersion: 'v1' },
  responseStatus: { metadata: {}, code: 201 },
  requestObject: pod(`web-${n}`),
  responseObject: pod(`web-${n}`, { status: { phase: 'Pending' } }),
  requestReceivedTimestamp: formatTime(START + n * 1e6 - 1000),
  stageTimestamp: formatTime(START + n * 1e6),
  annotations: { 'authorization.k8s.io/decision': 'allow' },
  ...changes,
});

export const events = (count) => Array.from({ length: count }, (_, n) => event(n));
export const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

const folder = mkdtempSync(join(tmpdir(), 'kube-whatif-ingest-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function saved(content, name = 'audit.log') {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const parsed = (json) => json && JSON.parse(json);

/** All that batches hold, as plain values. Requests are in time order. */
export function contentOf(batches) {
  const blocks = batches.flatMap((batch) => batch.blocks);
  const rows = blocks.flatMap(({ cluster, index: encoded, payload }) => {
    const index = openIndex(encoded);
    return readLines(payload, index, [...index.times.keys()]).map((line, row) => ({
      cluster,
      line,
      request: decodeRequest(line),
      time: index.times[row],
      identity: index.identities[row],
      outcome: index.outcomes[row],
      noise: index.noise[row] === 1,
      namespace: index.namespaces[index.namespaceAt[row]],
      target: index.targets[index.targetAt[row]],
    }));
  });
  rows.sort((a, b) => a.time - b.time || a.identity - b.identity);
  const unreadable = {};
  for (const { reason, count } of batches.flatMap((batch) => batch.unreadable)) {
    unreadable[reason] = (unreadable[reason] ?? 0) + count;
  }
  const tallies = batches.flatMap((batch) => batch.tallies);
  const sum = (key) => tallies.reduce((total, tally) => total + tally[key], 0);
  return {
    batches,
    blocks,
    rows,
    tallies,
    unreadable,
    counts: { events: sum('events'), reads: sum('reads'), failed: sum('failed') },
    clusters: [...new Set(tallies.map(({ cluster }) => cluster))],
    names: rows.map(({ request }) => request.name),
    get requests() {
      return rows.map(({ line, request, cluster, ...indexed }) => ({
        ...indexed,
        id: request.id,
        name: request.name,
        uri: request.uri,
        user: request.user,
        impersonator: request.impersonator,
        userAgent: request.userAgent,
        dryRun: request.dryRun,
        status: request.status,
        annotations: request.annotations,
        requestObject: parsed(request.requestJson()),
        responseObject: parsed(request.responseJson()),
        oldObject: parsed(request.oldJson()),
      }));
    },
  };
}

/** Moves a value as `postMessage` does. */
const sent = (value) => structuredClone(value, { transfer: transferList(value) });

export function readMessage(content, { keep = 'history', ...origin } = {}) {
  const value = Buffer.from(
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  const chunk = messageChunk([{ value, place: 'audit/0@1', time: START - 1e6, ...origin }]);
  return contentOf([sent(readChunk(sent(chunk), { cluster: 'default', keep }))]);
}

export async function readPaths(paths, { chunkBytes = undefined, keep = 'lines' } = {}) {
  const { chunks, totalBytes } = await planChunks(paths, chunkBytes);
  const batches = [];
  const sizes = [];
  let inputBytes = 0;
  for await (const chunk of chunks) {
    sizes.push(chunk.size);
    inputBytes += chunk.inputBytes;
    batches.push(sent(readChunk(sent(chunk), { cluster: 'default', keep })));
  }
  return Object.assign(contentOf(batches), { sizes, inputBytes, totalBytes });
}

export const readFile = (content, options = {}) => readPaths([saved(content)], options);

/** The audit policy in the manual. */
export const recommendedPolicy = () =>
  parseDocuments(/```yaml\n(.*?)```/s.exec(readFileSync('docs/logs.md', 'utf8'))[1], 'logs.md')[0];
