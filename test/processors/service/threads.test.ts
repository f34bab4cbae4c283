import { execFileSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Backend } from '../../../api/backend.ts';
import { readChunk } from '../../../ingest/read-chunk.ts';
import { loadScenario } from '../../../processors/scenario/load.ts';
import { readMessages } from '../../../processors/service/read-messages.ts';
import { Service } from '../../../processors/service/service.ts';
import { verdictLines } from '../../../reports/verdicts.ts';
import { batchOf } from '../../ingest/kafka/batches.ts';
import { until } from '../../support/processes.ts';
import { analyzed, exampleLines, scratchFolder } from '../../support/serve.ts';

const lines = exampleLines();
const messageOf = (text, place = 'test') => ({ value: Buffer.from(text), place });
const configIn = (folder) => ({
  ...{ cluster: 'default', workers: 2, topics: new Map(), group: 'test' },
  output: { database: { path: join(folder, 'history.db'), endpoints: new Map() } },
});

it('workers that die while reading and judging are replaced, and nothing changes', async () => {
  const workers = [];
  const note = (worker) => workers.push(worker);
  process.on('worker', note);
  const service = new Service(configIn(scratchFolder()), verdictLines);
  onTestFinished(() => process.off('worker', note) && service.stop());
  await service.keeper.lanes.put(loadScenario('restricted'));
  for (let n = 0; n < 4; n++) {
    const stored = service.receive(messageOf(lines.filter((_, line) => line % 4 === n).join('\n')), 0);
    if (n % 2) await stored;
    else await new Promise((resolve) => setTimeout(resolve));
    await workers.at(-1).terminate();
    expect(await stored).toEqual([]);
    await until('the verdicts', () => service.status().caughtUp);
  }
  expect(workers.length).toBeGreaterThanOrEqual(5);
  expect([...verdictLines(service.keeper.store, {})]).toEqual(await analyzed(lines, ['--scenario=restricted']));
});

it('a message that always fails its reader becomes a dead letter, but not when the reader fails on everything', async () => {
  const failingOn = (isFatal) => ({
    async run(_task, { chunk }) {
      if (isFatal(Buffer.from(chunk.bytes).toString())) throw new Error('a worker thread died');
      return { blocks: [], tallies: [{ events: chunk.parts.length }], unreadable: [] };
    },
  });
  const messages = [...'abcdefg'].map((text) => messageOf(text, text));
  const batches = await readMessages(
    failingOn((text) => text.includes('c')),
    messages,
    'default',
  );
  expect(batches.flatMap(({ unreadable }) => unreadable)).toEqual([
    { reason: 'it made the reader fail', count: 1, places: ['c'] },
  ]);
  expect(batches.flatMap(({ tallies }) => tallies).reduce((sum, { events }) => sum + events, 0)).toBe(6);
  await expect(
    readMessages(
      failingOn(() => true),
      messages,
      'default',
    ),
  ).rejects.toThrow('a worker thread died');
});

it('a question that never ends stalls neither ingest nor other questions', async () => {
  const backend = new Backend(configIn(scratchFolder()), () => {});
  await backend.start();
  // Opening a pipe blocks until it has a writer.
  const db = join(scratchFolder(), 'pipe');
  execFileSync('mkfifo', [db]);
  const release = () => closeSync(openSync(db, 'r+'));
  const ask = (database) => backend.queries.run('ask', { db: database, path: '/v1/dead-letters', query: { limit: 1 } });
  const stuck = ask(db).catch(() => 'ended');
  await backend.engine('receive', { message: messageOf('garbage'), patience: 0 });
  expect(await Promise.race([stuck, ask(backend.db)])).toContain('"place":"test');
  await until('the question to end', () => Promise.race([stuck, Promise.resolve(release())]));
  await backend.stop();
});

it('only the record that fails its reader is lost from a Kafka batch', async () => {
  const pool = {
    async run(_task, { chunk, options }) {
      if (chunk.parts.some(({ offsets }) => offsets.from <= 3 && offsets.to > 3))
        throw new Error('a worker thread died');
      return readChunk(chunk, options);
    },
  };
  const batches = await readMessages(pool, [await batchOf(lines.slice(0, 9).map((value) => ({ value })))], 'default');
  expect(batches.flatMap(({ unreadable }) => unreadable)).toMatchObject([{ count: 1, places: ['audit/0@3'] }]);
  expect(batches.flatMap(({ tallies }) => tallies).reduce((sum, { events }) => sum + events, 0)).toBe(8);
});
