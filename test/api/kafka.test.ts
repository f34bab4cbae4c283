import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import avsc from 'avsc';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { linesOf } from '../../ingest/block.ts';
import { formatTime } from '../../kube/time.ts';
import { Store } from '../../store/store.ts';
import { hasKafka, useKafka } from '../support/kafka.ts';
import { has } from '../support/needs.ts';
import { PRIVATE, plantedLog, quotingScenario, SECRETS } from '../support/planted.ts';
import { startProcess } from '../support/processes.ts';
import { analyzed, cli, exampleLines, scratchFolder, serve } from '../support/serve.ts';

const STATE = '--state=examples/state.yaml';
const lines = exampleLines();

describe.skipIf(!hasKafka() || !has('kcat'))('serve with Kafka', () => {
  let broker;
  let expected;
  beforeAll(async () => {
    [broker, expected] = await Promise.all([useKafka(), analyzed(lines, [STATE])]);
  });
  afterAll(() => broker?.stop());

  const newDatabase = () => `--db=${join(scratchFolder(), 'history.db')}`;
  const serving = (...args) => serve([`--brokers=${broker.brokers}`, ...args]);
  const publish = (args, input) => cli(['publish', `--brokers=${broker.brokers}`, ...args], input);
  const having = (count) => (status) => status.events >= count;

  /** A topic's messages, as librdkafka reads them. */
  function messagesOf(topic) {
    const args = ['-C', '-b', broker.brokers, '-t', topic, '-eq', '-f', '%k\n%R%s'];
    const bytes = execFileSync('kcat', args, { maxBuffer: 1 << 28 });
    const messages = [];
    for (let at = 0; at < bytes.length; ) {
      const start = bytes.indexOf('\n', at) + 5;
      const end = start + bytes.readUInt32BE(start - 4);
      messages.push({ key: bytes.toString('utf8', at, start - 5), value: bytes.subarray(start, end) });
      at = end;
    }
    return messages;
  }

  it.each([
    ['JSON', [], '{"'],
    ['Avro', ['--format=avro'], '\x1ckube'],
    ["Avro in Confluent's framing", ['--format=avro', '--schema-id=7'], '\0\0\0\0\x07\x1c'],
  ])('a log published to three partitions as %s gives what analyze gives', async (_, format, head) => {
    const topic = `published-${process.pid}-${format.length}`;
    const { stdout } = await publish([
      'examples/audit.jsonl.gz',
      `--topic=${topic}`,
      '--create-partitions=3',
      ...format,
    ]);
    expect(stdout).toMatch(new RegExp(`^Sent the \\d+ writes among ${lines.length} events to ${topic}.\n$`));
    expect(messagesOf(topic).filter(({ value }) => !value.toString('latin1').startsWith(head))).toEqual([]);
    const server = await serving(newDatabase(), STATE, `--topic=${topic}`);
    const { partitions } = await server.caughtUp(having(lines.length));
    expect(partitions.length).toBe(3);
    expect(await server.verdicts()).toEqual(expected);
    expect(await server.get('/v1/report')).toEqual(await analyzed(lines, [STATE], 'json'));
    expect(await server.get('/metrics')).toContain(`kube_whatif_kafka_lag{topic="${topic}",partition="2"} 0\n`);
  });

  it('names a topic that does not exist, and input that is no log', async () => {
    const stderr = 'kube-whatif: Kafka has no topic "absent" that this user may see\n';
    expect(await publish(['-', '--topic=absent'], lines[0])).toMatchObject({ code: 2, stderr });
    expect(await cli(['serve', newDatabase(), `--brokers=${broker.brokers}`, '--topic=absent'])).toMatchObject({
      code: 2,
      stderr,
    });
    const topic = await broker.topic();
    expect((await publish(['-', `--topic=${topic}`], 'hello')).stderr).toContain('no Kubernetes audit event');
    expect(messagesOf(topic)).toEqual([]);
  });

  it('shows offsets that Kafka deleted unread in the coverage', async () => {
    const topic = await broker.topic();
    const args = [newDatabase(), `--topic=${topic}`];
    await broker.send(topic, lines.slice(0, 100));
    const first = await serving(...args);
    await first.caughtUp(having(100));
    expect(await first.stop()).toBe(0);
    await broker.send(topic, lines.slice(100));
    await broker.admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '300' }] });
    const second = await serving(...args);
    await second.caughtUp(having(lines.length - 300));
    expect((await second.get('/v1/report')).coverage.unreadable).toMatchObject([
      { reason: 'deleted by Kafka before it was read', count: 200, places: [`${topic}/0@100-299`] },
    ]);
  });

  it('routes requests by cluster, from topics and from HTTP, to databases that never mix them', async () => {
    const [rawEu, eu, rest] = await Promise.all([broker.topic(2), broker.topic(), broker.topic()]);
    const ingest = await serving(
      '--role=ingest',
      `--group=${rawEu}`,
      `--topic=${rawEu}=eu`,
      `--route=eu=${eu}`,
      `--route=${rest}`,
    );
    const [ofEu, ofRest] = await Promise.all(
      [eu, rest].map((topic) => serving('--role=replay', newDatabase(), `--topic=${topic}`)),
    );
    await Promise.all([broker.send(rawEu, lines), ingest.post(lines.slice(0, 400), 'us')]);
    await Promise.all([ofEu.caughtUp(having(lines.length)), ofRest.caughtUp(having(400))]);
    expect(await ofEu.verdicts()).toEqual(await analyzed(lines, ['--cluster-name=eu']));
    expect(await ofRest.verdicts()).toEqual(await analyzed(lines.slice(0, 400), ['--cluster-name=us']));
    expect((await ingest.call('GET', '/v1/report')).code).toBe(404);
  });

  it('sends verdicts to a topic, and corrects them after a late event and a restart', async () => {
    const [topic, verdictTopic] = await Promise.all([broker.topic(), broker.topic(2)]);
    const type = avsc.Type.forSchema(JSON.parse(readFileSync('schemas/verdict.avsc.json', 'utf8')));
    const latest = () => new Map(messagesOf(verdictTopic).map(({ key, value }) => [key, type.fromBuffer(value)]));
    const args = [
      newDatabase(),
      `--topic=${topic}`,
      `--verdict-topic=${verdictTopic}`,
      '--scenario=examples/scenarios/quota.yaml',
    ];
    const isEarly = (_, n) => n % 4 > 0;
    const snapshots = [];
    let server;
    for (const part of [lines.filter(isEarly), lines.filter((line, n) => !isEarly(line, n))]) {
      await server?.stop();
      await broker.send(topic, part);
      server = await serving(...args);
      await server.caughtUp(having(part.length));
      snapshots.push(latest());
    }
    const sent = [...snapshots[1].values()]
      .sort((a, b) => a.time - b.time)
      .map((verdict) => {
        const fields = Object.entries({ ...verdict, time: formatTime(verdict.time), dryRun: verdict.dryRun || null });
        return Object.fromEntries(fields.filter(([, value]) => value !== null));
      });
    expect(sent).toEqual(await server.verdicts());
    expect([...snapshots[0]].some(([key, early]) => early.message !== snapshots[1].get(key).message)).toBe(true);
  });

  it('lets planted secrets reach no database, topic, log or response, and shows no env value', async () => {
    const folder = scratchFolder();
    const [raw, requests, published, verdicts] = await Promise.all(Array.from({ length: 4 }, () => broker.topic()));
    const db = join(folder, 'history.db');
    const ingest = await serving('--role=ingest', `--group=${raw}`, `--topic=${raw}`, `--route=${requests}`);
    const server = await serving(
      `--db=${db}`,
      `--topic=${requests}=forwarded`,
      `--topic=${raw}=direct`,
      `--verdict-topic=${verdicts}`,
    );
    await server.must('PUT', '/v1/scenarios/quoting', quotingScenario);
    const cutShort = plantedLog.map((line) => line.slice(0, -120));
    await broker.send(raw, [...plantedLog, ...cutShort, `password: ${SECRETS[0]}`]);
    const publishing = await publish(['-', `--topic=${published}`], plantedLog.join('\n'));
    const shown = [await server.post(plantedLog, 'posted'), publishing];
    for (const { objectRef, requestObject: object } of [plantedLog[0], plantedLog.at(-1)].map((line) =>
      JSON.parse(line),
    )) {
      const resource = { group: '', version: 'v1', resource: objectRef.resource };
      const review = JSON.stringify({
        request: {
          ...objectRef,
          uid: 'review',
          resource,
          operation: 'CREATE',
          userInfo: { username: 'alice' },
          object,
        },
      });
      shown.push(await server.must('POST', '/v1/admission/reviewed', review));
      await server.caughtUp(having(3 * plantedLog.length));
      shown.push(await server.must('POST', '/v1/judge/posted', review));
    }

    await server.caughtUp();
    const { paths } = await server.get('/openapi.json');
    const routes = Object.keys(paths).filter((path) => paths[path].get);
    for (const route of routes) {
      const ids = route.includes('{id}') ? [...plantedLog.keys()].map((n) => `planted-${n}`) : [''];
      for (const id of ids)
        shown.push((await server.call('GET', route.replace('{name}', 'quoting').replace('{id}', id))).body);
    }
    const all = await server.verdicts();
    expect(all.filter(({ message }) => message?.includes('env *** ***')).length).toBeGreaterThanOrEqual(3);
    await Promise.all([ingest.stop(), server.stop('SIGKILL')]);

    const textOf = (topic) =>
      messagesOf(topic)
        .map(({ value }) => value.toString('latin1'))
        .join();
    const visible = JSON.stringify([shown, all, ingest.log, server.log, textOf(verdicts)]);
    const files = readdirSync(folder).map((file) => readFileSync(join(folder, file), 'latin1'));
    const store = new Store({ mode: 'read', path: db });
    const spans = store.inputs.clusterNames().flatMap((cluster) => store.history.spans(cluster, 0));
    const history = spans
      .flatMap(({ id }) => linesOf({ index: store.history.index(id), payload: store.history.payload(id) }))
      .join();
    store.close();
    const kept = [history, textOf(requests), textOf(published)];
    for (const text of kept) expect(text).toContain(PRIVATE[0]);
    for (const secret of SECRETS)
      expect(
        [visible, ...files, ...kept].map((text) => text.includes(secret)),
        secret,
      ).not.toContain(true);
    for (const value of PRIVATE) expect(visible).not.toContain(value);
  });

  it.skipIf(!has('rsyslogd'))('takes what rsyslog ships from a file with the configuration in deploy/', async () => {
    const [folder, topic] = [scratchFolder(), await broker.topic(3)];
    const [log, configuration] = [join(folder, 'audit.log'), join(folder, 'rsyslog.conf')];
    writeFileSync(log, `${lines.join('\n')}\n`);
    writeFileSync(
      configuration,
      readFileSync('deploy/rsyslog.conf', 'utf8')
        .replace('/var/spool/rsyslog', folder)
        .replace('/var/log/kubernetes/audit.log', log)
        .replace('kafka.example.com:9092', broker.brokers)
        .replace('topic="audit"', `topic="${topic}"`),
    );
    const rsyslog = startProcess('rsyslogd', ['-n', '-iNONE', '-f', configuration], folder);
    onTestFinished(() => rsyslog.stop());
    const server = await serving(newDatabase(), STATE, `--topic=${topic}`);
    await rsyslog.ready(async () => having(lines.length)(await server.get('/v1/status')));
    await server.caughtUp();
    expect(await server.verdicts()).toEqual(expected);
  });
});
