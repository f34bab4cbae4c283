import { execFileSync } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { checkAccess, connectTo } from '../../../ingest/kafka/client.ts';
import { TopicConsumer } from '../../../ingest/kafka/consumer.ts';
import { kafkaOptions } from '../../../ingest/kafka/options.ts';
import { lagOf } from '../../../ingest/kafka/positions.ts';
import { TopicProducer } from '../../../ingest/kafka/producer.ts';
import { recordsOf } from '../../../ingest/kafka/record-batch.ts';
import { MAX_INFLATED_BYTES } from '../../../ingest/limits.ts';
import { hasOwnKafka, kafkaTool, SASL_USER, startKafka } from '../../support/kafka.ts';
import { has } from '../../support/needs.ts';
import { freePorts, until } from '../../support/processes.ts';

const numbered = (count, from = 0) => Array.from({ length: count }, (_, n) => `${from + n} ${'padding '.repeat(30)}`);

function valuesIn({ batch, from }) {
  const { bytes, records } = recordsOf(batch);
  return records.filter(({ offset }) => offset >= from).map(({ start, end }) => bytes.toString('utf8', start, end));
}

describe.skipIf(!hasOwnKafka() || !has('kcat'))('on a real broker', () => {
  let broker;
  beforeAll(async () => {
    broker = await startKafka();
  });
  afterAll(() => broker?.stop());

  function consume(topics, { kafka = broker.kafka, hold, ...options } = {}) {
    const deliveries = [];
    const consumer = new TopicConsumer(kafka, {
      topics: [topics].flat(),
      groupId: randomUUID(),
      storedOffset: () => undefined,
      async accept(delivery) {
        deliveries.push(delivery);
        await hold?.(delivery);
      },
      onFailure() {},
      ...options,
    });
    onTestFinished(() => consumer.stop());
    const batches = () => deliveries.flatMap((delivery) => delivery.batches);
    const values = async (count) => {
      await until(`${count} messages`, () => batches().reduce((sum, { from, to }) => sum + to - from, 0) >= count, 40);
      return batches().flatMap(valuesIn);
    };
    return { consumer, deliveries, batches, values };
  }

  describe.each(['gzip', 'snappy', 'lz4', 'zstd'])('%s', (codec) => {
    it('is read from the Java producer and from librdkafka', async () => {
      const topic = await broker.topic();
      const lines = numbered(2000);
      const input = `${lines.join('\n')}\n`;
      const args = ['--bootstrap-server', broker.brokers, '--topic', topic, '--compression-codec', codec];
      await kafkaTool('org.apache.kafka.tools.ConsoleProducer', [...args, '--batch-size', '200000'], input);
      execFileSync('kcat', ['-P', '-b', broker.brokers, '-t', topic, '-z', codec], { input });
      expect(await consume(topic).values(4000)).toEqual([...lines, ...lines]);
      // A producer falls back to no compression without a word.
      const segment = join(dirname(broker.certFile), `data/${topic}-0/${'0'.repeat(20)}.log`);
      expect(statSync(segment).size).toBeLessThan(input.length / 2);
    });
  });

  it('writes what librdkafka can read, and hands back only a message that is too large', async () => {
    const topic = await broker.topic();
    const producer = new TopicProducer(broker.kafka);
    onTestFinished(() => producer.close());
    const lines = numbered(10_000);
    const huge = { value: randomBytes(2 << 20) };
    const refused = await producer.send(topic, [huge, ...lines.map((line) => ({ value: Buffer.from(line) }))]);
    expect(refused.length === 1 && refused[0] === huge).toBe(true);
    const read = execFileSync('kcat', ['-C', '-b', broker.brokers, '-t', topic, '-eq'], { maxBuffer: 1 << 24 });
    expect(read.toString()).toBe(`${lines.join('\n')}\n`);
    await expect(producer.send('absent', [huge])).rejects.toThrow('Kafka has no topic "absent"');
  });

  it('resumes at the stored offset, and reports its lag', async () => {
    const topic = await broker.topic();
    await broker.send(topic, numbered(100), 1);
    const { values, consumer, deliveries } = consume(topic, { storedOffset: () => 60 });
    expect(await values(40)).toEqual(numbered(40, 60));
    expect(deliveries).toMatchObject([{ topic, partition: 0, next: 100, lost: undefined }]);
    expect(consumer.positions.map(lagOf)).toEqual([0]);
  });

  it.each([
    ['some', 70, 30],
    ['all', 100, 0],
  ])('reports a gap when Kafka has deleted %s of the unread messages', async (_, low, left) => {
    const topic = await broker.topic();
    await broker.send(topic, numbered(100));
    await broker.admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: String(low) }] });
    const { values, deliveries } = consume(topic, { storedOffset: () => 20 });
    await until('the gap', () => deliveries.length > 0);
    expect(await values(left)).toEqual(numbered(left, low));
    expect(deliveries.map(({ lost }) => lost)).toEqual([{ from: 20, to: low }]);
  });

  it('reports a gap after the offset that a group committed', async () => {
    const [topic, groupId] = [await broker.topic(), randomUUID()];
    await broker.send(topic, numbered(20));
    const first = consume(topic, { groupId, storedOffset: undefined });
    await first.values(20);
    await first.consumer.stop(() => first.consumer.commit(first.deliveries));
    await broker.send(topic, numbered(80, 20));
    await broker.admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '70' }] });
    const second = consume(topic, { groupId, storedOffset: undefined });
    expect(await second.values(30)).toEqual(numbered(30, 70));
    expect(second.deliveries[0].lost).toEqual({ from: 20, to: 70 });
  });

  it('sees no gap in transactions, and no aborted message', async () => {
    const topic = await broker.topic();
    const producer = broker.kafka.producer({ transactionalId: topic, maxInFlightRequests: 1, idempotent: true });
    await producer.connect();
    onTestFinished(() => producer.disconnect());
    const { values, deliveries } = consume(topic, { storedOffset: () => 0 });
    for (const end of ['commit', 'abort', 'commit']) {
      const transaction = await producer.transaction();
      await transaction.send({ topic, messages: [{ value: end }] });
      await transaction[end]();
    }
    await until('the last marker', () => deliveries.at(-1)?.next === 6);
    expect(await values(2)).toEqual(['commit', 'commit']);
    expect(deliveries.filter(({ lost }) => lost)).toEqual([]);
  });

  it('starts again on a topic that was made anew', async () => {
    const topic = await broker.topic();
    await broker.send(topic, numbered(10));
    expect(await consume(topic, { storedOffset: () => 500 }).values(10)).toEqual(numbered(10));
  });

  it('stays in its group through work that outlasts the session', async () => {
    const [topic, groupId] = [await broker.topic(), randomUUID()];
    await broker.send(topic, numbered(1));
    const members = async () => (await broker.admin.describeGroups([groupId])).groups[0].members.length;
    const seen = new Set();
    let held = false;
    async function hold() {
      const start = Date.now();
      await until('two sessions to pass', async () => seen.add(await members()) && Date.now() - start > 5000);
      held = true;
    }
    consume(topic, { groupId, hold, sessionTimeout: 2500 });
    await until('the work to end', () => held);
    expect([...seen]).toEqual([1]);
  });

  it('hands on batches unopened, so that one which expands past the limit stops nothing', async () => {
    const topic = await broker.topic();
    const kcat = ['-P', '-b', broker.brokers, '-t', topic, '-z', 'zstd', '-X', 'message.max.bytes=200000000'];

    const bomb = join(dirname(broker.certFile), 'bomb');
    writeFileSync(bomb, Buffer.alloc(MAX_INFLATED_BYTES + 1));
    execFileSync('kcat', [...kcat, bomb]);
    await broker.send(topic, ['last']);
    const { batches } = consume(topic);
    await until('both batches', () => batches().length === 2);
    expect(() => valuesIn(batches()[0])).toThrow(RangeError);
    expect(valuesIn(batches()[1])).toEqual(['last']);
  });

  describe('security', () => {
    const trusting = (listener, flags) => ({ brokers: broker.listeners[listener], kafkaCa: broker.certFile, ...flags });
    const sasl = (kafkaSasl) => trusting('sasl', { kafkaSasl, kafkaUsername: SASL_USER.username });
    const connect = (flags, password = SASL_USER.password) =>
      connectTo(kafkaOptions(flags, { KUBE_WHATIF_KAFKA_PASSWORD: password }));

    it.each([
      ['TLS', () => trusting('tls')],
      ['a client certificate', () => trusting('mutualTls', { kafkaCert: broker.certFile, kafkaKey: broker.keyFile })],
      ['SASL PLAIN', () => sasl('plain')],
      ['SCRAM-SHA-256', () => sasl('scram-sha-256')],
      ['SCRAM-SHA-512', () => sasl('scram-sha-512')],
    ])('reads through %s', async (_, flags) => {
      const topic = await broker.topic();
      await broker.send(topic, ['hello']);
      expect(await consume(topic, { kafka: connect(flags()) }).values(1)).toEqual(['hello']);
    });

    it('takes the password from a file before the environment', async () => {
      const kafkaPasswordFile = join(dirname(broker.certFile), 'password');
      writeFileSync(kafkaPasswordFile, `${SASL_USER.password}\r\n`);
      await expect(checkAccess(connect({ ...sasl('plain'), kafkaPasswordFile }, 'wrong'), [])).resolves.toBeUndefined();
    });

    it.each([
      ['a wrong password', () => connect(sasl('plain'), 'wrong'), /Invalid username or password/],
      ['a wrong SCRAM password', () => connect(sasl('scram-sha-512'), 'wrong'), /invalid credentials/],
      ['a stranger', () => connect({ brokers: broker.listeners.tls, kafkaTls: true }), /self.signed certificate/],
      ['a missing topic', () => broker.kafka, 'Kafka has no topic "absent" that this user may see'],
    ])('names %s at once', async (_, kafka, message) => {
      await expect(checkAccess(kafka(), ['absent'])).rejects.toThrow(message);
    });

    it('keeps trying a broker that is not up, and says why it cannot read', async () => {
      const [port] = await freePorts(1);
      const kafka = connect({ brokers: `127.0.0.1:${port}` });
      await checkAccess(kafka, ['audit']);
      const { consumer } = consume('audit', { kafka });
      await until('the failure', () => consumer.failure.includes(`ECONNREFUSED 127.0.0.1:${port}`));
    });
  });
});
