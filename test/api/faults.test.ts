import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hasOwnKafka, startKafka } from '../support/kafka.ts';
import { longLog, seeded, shuffled } from '../support/long-log.ts';
import { until } from '../support/processes.ts';
import { cli, scratchFolder, serve } from '../support/serve.ts';

const SCENARIOS = ['--scenario=restricted', '--scenario=examples/scenarios/quota.yaml'];
const GARBAGE = [
  '{"kind":"Event",',
  'plain text',
  '{"other":"json"}',
  Buffer.from([0xff, 0, 1, 2]),
  '\x1ckube-whatif/v1\xff',
  '',
];

/** Compared by digest, since a diff of so many lines would say no more. */
async function verdictsOf(...args) {
  const { code, stdout, stderr } = await cli([...args, '-o', 'jsonl']);
  expect(code, stderr).toBe(0);
  const count = (text) => stdout.split(text).length - 1;
  return { all: count('\n'), denied: count('"verdict":"deny"'), digest: hash('sha256', stdout) };
}

describe.skipIf(!hasOwnKafka())('under faults', () => {
  let broker;
  beforeAll(async () => {
    broker = await startKafka();
  });
  afterAll(() => broker?.stop());

  it('200,000 shuffled and repeated events, garbage, 20 kills and a broker restart give what analyze gives', async () => {
    const random = seeded(7);
    const folder = scratchFolder();
    const [log, db] = [join(folder, 'audit.jsonl'), join(folder, 'history.db')];
    const distinct = longLog(180_000, 20);
    const events = [...distinct, ...Array.from({ length: 20_000 }, () => distinct[random(distinct.length)])];
    writeFileSync(log, events.join('\n'));
    const garbage = Array.from({ length: 2000 }, (_, n) => ({ value: GARBAGE[n % GARBAGE.length], isGarbage: true }));
    const messages = shuffled([...events.map((value) => ({ value })), ...garbage], random).map((message, n) => ({
      ...message,
      partition: n % 3,
    }));
    // The fourth partition stays idle.
    const topic = await broker.topic(4);
    const args = [`--db=${db}`, `--brokers=${broker.brokers}`, `--topic=${topic}`, ...SCENARIOS];

    const share = messages.length / 20;
    for (let kill = 0; kill < 20; kill++) {
      const slice = messages.slice(kill * share, (kill + 1) * share);
      const [server] = await Promise.all([serve(args), broker.send(topic, slice.slice(0, share / 2))]);
      if (kill === 10) {
        const unready = () => until('it to notice', async () => (await server.call('GET', '/readyz')).code === 503);
        await server.caughtUp();
        // The client's retries may outlast a quick restart, so the broker stays down until it is missed.
        await broker.restart(unready);
        await until('it to recover', async () => (await server.call('GET', '/readyz')).code === 200);
      }
      // It dies at some moment of joining, fetching, storing or judging.
      const enough = random(share * 0.9) * Number(kill % 5 > 0);
      const killed = until('some progress', async () => (await server.get('/v1/status')).events >= enough).then(() =>
        server.stop('SIGKILL'),
      );
      await Promise.all([killed, broker.send(topic, slice.slice(share / 2))]);
    }

    const server = await serve(args);
    await server.caughtUp();
    const expected = await verdictsOf('analyze', log, ...SCENARIOS);
    expect(expected.denied).toBeGreaterThan(100);
    expect(await verdictsOf('verdicts', `--db=${db}`)).toEqual(expected);
    const [report, analyzed] = [
      await server.get('/v1/report'),
      JSON.parse((await cli(['analyze', log, ...SCENARIOS, '-o', 'json'])).stdout),
    ];
    expect(report.findings).toEqual(analyzed.findings);
    // Not one message was counted twice, or missed.
    expect(report.coverage.events).toBe(200_000);
    const places = messages.flatMap(({ isGarbage }, n) =>
      isGarbage ? [`${topic}/${n % 3}@${Math.floor(n / 3)}`] : [],
    );
    expect((await server.all('/v1/dead-letters')).map(({ place }) => place).sort()).toEqual(places.sort());
  }, 400_000);

  it('three ingest instances, one of them killed, give what analyze gives', async () => {
    const folder = scratchFolder();
    const [log, db] = [join(folder, 'audit.jsonl'), join(folder, 'history.db')];
    const events = shuffled(longLog(30_000, 5), seeded(8));
    writeFileSync(log, events.join('\n'));
    const [raw, requests] = [await broker.topic(6), await broker.topic(2)];
    const kafka = [`--brokers=${broker.brokers}`, '--workers=1'];
    const ingest = () => serve([...kafka, '--role=ingest', `--topic=${raw}`, `--group=${raw}`, `--route=${requests}`]);
    const [victim, ...others] = await Promise.all([ingest(), ingest(), ingest()]);
    const replay = await serve([...kafka, '--role=replay', `--topic=${requests}`, `--db=${db}`, ...SCENARIOS]);
    const owns = (count) => (status) => status.partitions.length === count;
    await Promise.all([victim, ...others].map((instance) => instance.caughtUp(owns(2))));

    const killed = until('some progress', async () => (await victim.get('/v1/status')).events > 0).then(() =>
      victim.stop('SIGKILL'),
    );
    await broker.send(raw, events.slice(0, 20_000));
    await killed;
    await broker.send(raw, events.slice(20_000));
    await until('the group to commit everything', async () => {
      const [{ partitions }] = await broker.admin.fetchOffsets({ groupId: raw, topics: [raw] });
      return partitions.reduce((sum, { offset }) => sum + Number(offset), 0) === events.length;
    });
    await broker.send(
      requests,
      [0, 1].map((partition) => ({ value: 'the end', partition })),
    );
    await replay.caughtUp(({ deadLetters }) => deadLetters === 2);
    expect(await verdictsOf('verdicts', `--db=${db}`)).toEqual(await verdictsOf('analyze', log, ...SCENARIOS));
    expect(await Promise.all(others.map((instance) => instance.stop()))).toEqual([0, 0]);
  }, 200_000);
});
