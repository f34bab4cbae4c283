import { asBuffer } from '../../ingest/buffers.ts';
import { toAvro } from '../../ingest/kafka/avro.ts';
import type { Encoding } from '../../ingest/kafka/avro-types.ts';
import { CLUSTER_HEADER } from '../../ingest/kafka/delivery.ts';
import type { TopicProducer } from '../../ingest/kafka/producer.ts';
import type { Batch } from '../../ingest/types.ts';
import type { Pool } from '../pool.ts';

export interface Destination {
  /** For every cluster that has no topic of its own. */
  readonly topic: string;
  readonly topicsByCluster?: ReadonlyMap<string, string>;
  readonly encoding: Encoding;
  /** Keeps each cluster's requests in one partition, and so in order. Otherwise they are spread over all. */
  readonly keysByCluster?: boolean;
}

export const TOO_LARGE_FOR_TOPIC = "larger than the topic's max.message.bytes";

/** Sends what was read on to Kafka. Resolves, once all is acknowledged, to how many requests went and how many could not. */
export async function forward(
  batch: Batch,
  { pool, producer }: { pool: Pool; producer: TopicProducer },
  { topic: fallback, topicsByCluster, encoding, keysByCluster }: Destination,
): Promise<{ sent: number; tooLarge: number }> {
  const counts = { sent: 0, tooLarge: 0 };
  for (const { cluster, requests, summary } of await pool.run('ship', { batch, encoding })) {
    const message = (value: Uint8Array) => ({
      value: asBuffer(value),
      key: keysByCluster ? cluster : undefined,
      // A line of JSON is the API server's own, which has no field for the cluster.
      headers: encoding === 'json' && cluster ? { [CLUSTER_HEADER]: cluster } : undefined,
    });
    // Input that could not be read may have been any cluster's.
    const topics =
      cluster === undefined
        ? [fallback, ...(topicsByCluster?.values() ?? [])]
        : [topicsByCluster?.get(cluster) ?? fallback];
    for (const topic of new Set(topics)) {
      const { length: count } = await producer.send(topic, [...requests, summary].map(message));
      const unreadable = [{ reason: TOO_LARGE_FOR_TOPIC, count, places: [topic] }];
      if (count > 0) await producer.send(topic, [message(toAvro({ unreadable }, encoding))]);
      counts.sent += requests.length - count;
      counts.tooLarge += count;
    }
  }
  return counts;
}
