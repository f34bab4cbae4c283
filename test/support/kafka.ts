import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Partitioners } from 'kafkajs';
import { connectTo } from '../../ingest/kafka/client.ts';
import { selfSigned } from './certificate.ts';
import { has } from './needs.ts';
import { freePorts } from './processes.ts';

const run = promisify(execFile);
const POM = fileURLToPath(new URL('kafka-pom.xml', import.meta.url));
const VERSION = /kafka_2\.13<\/artifactId>\s*<version>([^<]+)/.exec(readFileSync(POM, 'utf8'))[1];
const JARS = fileURLToPath(new URL(`../../.cache/kafka-${VERSION}`, import.meta.url));

/** A JVM that starts fast and stays small. */
export const JVM = ['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-cp', join(JARS, '*')];
export const SASL_USER = { username: 'whatif', password: 'test-broker-password' };

/** Whether a test can have some broker: its own, or the one that KAFKA_BROKERS names. */
export const hasKafka = () => Boolean(process.env.KAFKA_BROKERS) || hasOwnKafka();
export const hasOwnKafka = () => has('java', 'mvn', 'openssl');

export async function fetchKafka() {
  if (existsSync(JARS)) return;
  mkdirSync(join(JARS, '..'), { recursive: true });
  const partial = mkdtempSync(`${JARS}-`);
  await run('mvn', ['-q', '-B', '-f', POM, 'dependency:copy-dependencies', `-DoutputDirectory=${partial}`]);
  // Another test file may have won the race.
  if (existsSync(JARS)) rmSync(partial, { recursive: true });
  else renameSync(partial, JARS);
}

/** Runs one of Kafka's own command-line tools, such as `org.apache.kafka.tools.ConsoleProducer`. */
export async function kafkaTool(mainClass, args, input = '') {
  await fetchKafka();
  const tool = run('java', [...JVM, mainClass, ...args]);
  tool.child.stdin.end(input);
  return (await tool).stdout;
}

/** The broker that KAFKA_BROKERS names, or else a new one. */
export const useKafka = () => (process.env.KAFKA_BROKERS ? clientOf(process.env.KAFKA_BROKERS) : startKafka());

/** Starts Apache Kafka in KRaft mode on loopback, with a plain, a TLS, a mutual-TLS and a SASL listener. */
export async function startKafka() {
  await fetchKafka();
  const folder = mkdtempSync(join(tmpdir(), 'kafka-'));
  const [plain, tls, mutualTls, sasl, controller] = (await freePorts(5)).map((port) => `127.0.0.1:${port}`);
  const certificate = selfSigned(folder);
  const keystore = join(folder, 'keystore.pem');
  writeFileSync(keystore, readFileSync(certificate.keyFile, 'utf8') + readFileSync(certificate.certFile, 'utf8'));
  const { username, password } = SASL_USER;
  const listeners = `PLAIN://${plain},TLS://${tls},MTLS://${mutualTls},SASL://${sasl}`;
  const scram = 'org.apache.kafka.common.security.scram.ScramLoginModule required;';
  const properties = join(folder, 'server.properties');
  writeFileSync(
    properties,
    `node.id=1
     process.roles=broker,controller
     controller.quorum.voters=1@${controller}
     controller.listener.names=CONTROLLER
     inter.broker.listener.name=PLAIN
     listeners=${listeners},CONTROLLER://${controller}
     advertised.listeners=${listeners}
     listener.security.protocol.map=PLAIN:PLAINTEXT,TLS:SSL,MTLS:SSL,SASL:SASL_SSL,CONTROLLER:PLAINTEXT
     ssl.keystore.type=PEM
     ssl.keystore.location=${keystore}
     ssl.truststore.type=PEM
     ssl.truststore.location=${certificate.certFile}
     listener.name.mtls.ssl.client.auth=required
     sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512
     listener.name.sasl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_${username}="${password}";
     listener.name.sasl.scram-sha-256.sasl.jaas.config=${scram}
     listener.name.sasl.scram-sha-512.sasl.jaas.config=${scram}
     log.dirs=${join(folder, 'data')}
     log.cleaner.enable=false
     auto.create.topics.enable=false
     group.initial.rebalance.delay.ms=0
     group.min.session.timeout.ms=1000
     offsets.topic.num.partitions=1
     offsets.topic.replication.factor=1
     transaction.state.log.num.partitions=1
     transaction.state.log.replication.factor=1
     transaction.state.log.min.isr=1`,
  );
  const users = [256, 512].flatMap((bits) => ['-S', `SCRAM-SHA-${bits}=[name=${username},password=${password}]`]);
  await kafkaTool('kafka.tools.StorageTool', ['format', '-t', 'a3ViZS13aGF0aWYtdGVzdA', '-c', properties, ...users]);

  let broker = await launch('java', [...JVM, 'kafka.Kafka', properties]);
  const client = await clientOf(plain);
  return {
    ...client,
    listeners: { tls, mutualTls, sasl },
    ...certificate,
    async restart(whileDown) {
      await end(broker, 'SIGTERM');
      await whileDown?.();
      broker = await launch('java', [...JVM, 'kafka.Kafka', properties]);
    },
    async stop() {
      await client.stop();
      await end(broker, 'SIGKILL');
      rmSync(folder, { recursive: true });
    },
  };
}

/** Starts a broker's process and waits until it serves. */
export function launch(command, args, options = {}) {
  const broker = spawn(command, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  process.once('exit', () => broker.kill('SIGKILL'));
  let log = '';
  return new Promise((resolve, reject) => {
    broker.stderr.on('data', (text) => {
      log = (log + text).slice(-20_000);
      if (log.includes('Kafka Server started')) resolve(broker);
    });
    broker.once('exit', () => reject(new Error(`Kafka did not start:\n${log}`)));
  });
}

export async function end(child, signal) {
  if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, 'exit');
}

async function clientOf(brokers) {
  const kafka = connectTo({ brokers: brokers.split(',') });
  const admin = kafka.admin();
  const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  await Promise.all([admin.connect(), producer.connect()]);
  return {
    brokers,
    kafka,
    admin,
    /** A new topic, for one test alone. */
    async topic(numPartitions = 1, topic = `test-${randomUUID()}`) {
      await admin.createTopics({ topics: [{ topic, numPartitions }], waitForLeaders: false });
      // The offsets of a partition can be read only once it has a leader.
      for (;;) if (await admin.fetchTopicOffsets(topic).catch(() => false)) return topic;
    },
    /** Sends values, or `{ value, partition }` messages, as a shipper would. */
    async send(topic, values, compression = 0) {
      const messages = values.map((value) => (typeof value === 'string' || Buffer.isBuffer(value) ? { value } : value));
      for (let from = 0, to = 0; from < messages.length; from = to) {
        for (let bytes = 0; to < messages.length && bytes < 600_000; to++)
          bytes += 20 + (messages[to].value?.length ?? 0);
        await producer.send({ topic, messages: messages.slice(from, to), compression });
      }
    },
    stop: () => Promise.all([admin.disconnect(), producer.disconnect()]),
  };
}
