import { createRequire } from 'node:module';
import type { ConnectionOptions } from 'node:tls';
import kafkajs, { type Kafka, type SASLOptions } from 'kafkajs';
import { InputError } from '../../kube/input-error.ts';
import { compressLz4 } from './codecs.ts';

export interface KafkaOptions {
  /** `host:port` of any of the cluster's brokers. */
  readonly brokers: readonly string[];
  /** Present to use TLS; empty to trust the system's authorities. */
  readonly tls?: Pick<ConnectionOptions, 'ca' | 'cert' | 'key'>;
  readonly sasl?: SASLOptions;
}

export function connectTo({ brokers, tls, sasl }: KafkaOptions): Kafka {
  return new kafkajs.Kafka({
    clientId: 'kube-whatif',
    brokers: [...brokers],
    ssl: tls,
    sasl,
    connectionTimeout: 10_000,
    retry: { retries: 4, initialRetryTime: 200 },
    // Every failure also arrives as an error, which we report once and in our own words.
    logLevel: kafkajs.logLevel.NOTHING,
  });
}

/** Turns a failure of kafkajs, which wraps its causes several deep, into one sentence. */
export function explainFailure(error: unknown, topic?: string): InputError {
  if (error instanceof InputError) return error;
  const { message, broker, type } = rootCause(error);
  if (topic && type === 'UNKNOWN_TOPIC_OR_PARTITION') return new InputError(`Kafka has no topic "${topic}"`);
  return new InputError(`Kafka${broker ? ` at ${broker}` : ''}: ${message}`);
}

function rootCause(error: unknown): Error & { broker?: string; type?: string } {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : (error as Error);
}

/** Fails for what waiting cannot cure: wrong credentials, a certificate that is not trusted, a missing topic. */
export async function checkAccess(kafka: Kafka, topics: readonly string[]): Promise<void> {
  const admin = kafka.admin({ retry: { retries: 0 } });
  try {
    await admin.connect();
    const existing = await admin.listTopics();
    const missing = topics.find((topic) => !existing.includes(topic));
    if (missing) throw new InputError(`Kafka has no topic "${missing}" that this user may see`);
  } catch (error) {
    if (!UNREACHABLE.test(rootCause(error).message)) throw explainFailure(error);
  } finally {
    await admin.disconnect();
  }
}

/** Does nothing if the topic exists. */
export async function createTopic(kafka: Kafka, topic: string, numPartitions: number): Promise<void> {
  const admin = kafka.admin();
  try {
    await admin.connect();
    // kafkajs's own wait fails on a KRaft broker that has not heard of the topic yet. The producer's retries do not.
    await admin.createTopics({ topics: [{ topic, numPartitions }], waitForLeaders: false });
  } catch (error) {
    throw explainFailure((error as { errors?: unknown[] }).errors?.[0] ?? error);
  } finally {
    await admin.disconnect();
  }
}

const UNREACHABLE = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|ETIMEDOUT|timeout/;

kafkajs.CompressionCodecs[kafkajs.CompressionTypes.LZ4] = () => ({
  compress: ({ buffer }: { buffer: Buffer }) => compressLz4(buffer),
});

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests(): void;
}

// kafkajs 2.2.4 re-arms this timer with a negative delay even when no request waits: 1,800 idle wake-ups a second.
const queue: RequestQueue = createRequire(import.meta.url)('kafkajs/src/network/requestQueue').prototype;
const schedule = queue.scheduleCheckPendingRequests;
queue.scheduleCheckPendingRequests = function (this: RequestQueue) {
  if (this.pending.length > 0) schedule.call(this);
};
