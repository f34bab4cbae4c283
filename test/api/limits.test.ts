import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { MAX_INFLATED_BYTES, MIB } from '../../ingest/limits.ts';
import { Reason } from '../../ingest/reasons.ts';
import { has } from '../support/needs.ts';
import { until } from '../support/processes.ts';
import { podReview } from '../support/reviews.ts';
import { analyzed, exampleLines, scratchFolder, serve } from '../support/serve.ts';

const lines = exampleLines();
const newDatabase = () => `--db=${join(scratchFolder(), 'history.db')}`;

/** Starts a request that announces a body and sends none of it. */
function announce(url, method, bytes) {
  const sent = request(url, { method, agent: false, headers: { 'content-length': bytes } }).on('error', () => {});
  sent.flushHeaders();
  return sent;
}

it('a body past its limit is refused before it is sent, and so is one too many', async () => {
  const server = await serve([newDatabase()]);
  const limits = [
    ['POST', '/v1/audit/a', 128],
    ['POST', '/v1/admission/a', 8],
    ['POST', '/v1/judge/a', 8],
    ['PUT', '/v1/scenarios/a', 4],
  ];
  for (const [method, path, mib] of limits) {
    const [response] = await once(announce(server.url + path, method, mib * MIB + 1), 'response');
    expect([response.statusCode, `${await response.toArray()}`]).toEqual([
      413,
      `{"error":"the body is larger than ${mib} MiB"}`,
    ]);
  }
  const held = [0, 1].map(() => announce(`${server.url}/v1/audit/a`, 'POST', 128 * MIB));
  const codeIs = (code) => async () => (await server.call('POST', '/v1/audit/a', lines[0])).code === code;
  await until('a refusal', codeIs(429));
  for (const sent of held) sent.destroy();
  await until('room', codeIs(200));
});

it('input past the limits of size and nesting is named, and the rest is kept', async () => {
  const server = await serve([newDatabase()]);
  const skipped = async (body) => (await server.must('POST', '/v1/audit/default', body)).skipped;
  const deep = `${'['.repeat(200_000)}${']'.repeat(200_000)}`;
  const review = JSON.stringify(podReview('deep')).replace('"spec":', `"deep":${deep},"spec":`);
  expect(await skipped(gzipSync(Buffer.alloc(MAX_INFLATED_BYTES + MIB, ' '), { level: 1 }))).toEqual([
    Reason.tooInflated,
  ]);
  expect(await skipped(`${review}\n${lines.join('\n')}`)).toEqual([]);
  const { items } = await server.must('POST', '/v1/judge/default', review);
  expect(items.map(({ verdict }) => verdict)).toEqual(['unknown', 'unknown']);
  expect((await server.must('POST', '/v1/admission/other', review)).response).toEqual({ uid: 'deep', allowed: true });
  const aliases = Array.from({ length: 30 }, (_, n) => `  k${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  const laughs = [
    'apiVersion: example.com/v1',
    'kind: Param',
    'metadata: {name: a}',
    'spec:',
    '  k0: &a0 [x]',
    ...aliases,
  ];
  for (const body of [`spec: ${deep}`, laughs.join('\n')])
    expect((await server.call('PUT', '/v1/scenarios/a', body)).code).toBe(400);
  await server.caughtUp();
  const verdicts = await server.verdicts({ cluster: 'default' });
  expect(verdicts.filter(({ id }) => id !== 'deep')).toEqual(await analyzed(lines));
});

it.skipIf(!has('prlimit'))(
  'while the database cannot grow it says so and acknowledges nothing, and then it goes on',
  async () => {
    const server = await serve([newDatabase()]);
    // Past this size a write fails as it does on a full disk.
    const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
    await server.post(lines.slice(0, 300));
    await server.caughtUp();
    const before = await server.verdicts();
    limitFiles(1);
    let isAcknowledged = false;
    const waiting = server.post(lines.slice(300)).then(() => {
      isAcknowledged = true;
    });
    await until('it to notice', async () => (await server.call('GET', '/readyz')).code === 503);
    expect((await server.call('GET', '/readyz')).body).toBe(
      'not ready: cannot write to the database (see /v1/status)\n',
    );
    expect(await server.call('POST', '/v1/audit/default', lines[0])).toMatchObject({
      code: 503,
      headers: { 'retry-after': '1' },
    });
    expect([await server.verdicts(), isAcknowledged]).toEqual([before, false]);
    limitFiles('unlimited');
    await waiting;
    await server.caughtUp();
    expect(await server.get('/v1/report')).toEqual(await analyzed(lines, [], 'json'));
    expect(await server.verdicts()).toEqual(await analyzed(lines));
  },
);
