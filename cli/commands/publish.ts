import { type Command, Option } from 'commander';
import { checkAccess, connectTo, createTopic } from '../../ingest/kafka/client.ts';
import { type KafkaFlags, kafkaOptions } from '../../ingest/kafka/options.ts';
import { TopicProducer } from '../../ingest/kafka/producer.ts';
import { planChunks, transferList } from '../../ingest/sources.ts';
import { InputError } from '../../kube/input-error.ts';
import { Pool } from '../../processors/pool.ts';
import { forward, TOO_LARGE_FOR_TOPIC } from '../../processors/service/forwarder.ts';
import { grouped } from '../../reports/text/words.ts';

import { addKafkaOptions } from '../kafka-flags.ts';
import { wholeNumber } from '../options.ts';
import { warn } from '../output.ts';
import { Progress } from '../progress.ts';

interface Options extends KafkaFlags {
  readonly topic: string;
  readonly format: 'json' | 'avro';
  readonly schemaId?: number;
  readonly clusterName?: string;
  readonly createPartitions?: number;
}

export function define(command: Command): void {
  command
    .argument('<paths...>', 'audit logs: files, folders, or - for standard input')
    .requiredOption('--topic <topic>', 'where to send the writes, without their secrets, and a count of the reads')
    .addOption(new Option('--format <format>', 'of the messages').choices(['json', 'avro']).default('json'))
    .option('--cluster-name <name>', "the cluster of events that name none (default: the consumer's choice)")
    .option(
      '--create-partitions <count>',
      'create the topic with this many partitions, if it does not exist',
      wholeNumber,
    );
  addKafkaOptions(command).action(publish);
}

async function publish(paths: string[], options: Options): Promise<void> {
  const { topic, format, schemaId, createPartitions, clusterName: cluster = '' } = options;
  if (!options.brokers) throw new InputError('publish needs --brokers');
  if (schemaId && format !== 'avro') throw new InputError('--schema-id needs --format avro');
  const kafka = connectTo(kafkaOptions(options));
  await (createPartitions ? createTopic(kafka, topic, createPartitions) : checkAccess(kafka, [topic]));
  const means = { pool: new Pool(1), producer: new TopicProducer(kafka) };
  const destination = { topic, encoding: format === 'json' ? format : (schemaId ?? 'plain') } as const;
  const progress = new Progress();
  let [sent, bytes, events] = [0, 0, 0];
  const skipped = new Map<string, number>();
  const skip = (reason: string, count: number) => count > 0 && skipped.set(reason, count + (skipped.get(reason) ?? 0));
  try {
    const { totalBytes, chunks } = await planChunks(paths);
    for await (const chunk of chunks) {
      const batch = await means.pool.run('read', { chunk, options: { cluster, keep: 'history' } }, transferList(chunk));
      for (const tally of batch.tallies) events += tally.events;
      for (const { reason, count } of batch.unreadable) skip(reason, count);
      // A wrong file leaves no trace on the topic.
      if (events === 0) continue;
      const counts = await forward(batch, means, destination);
      skip(TOO_LARGE_FOR_TOPIC, counts.tooLarge);
      sent += counts.sent;
      bytes += chunk.inputBytes;
      progress.show(`sent ${grouped(sent)} requests`, totalBytes && bytes / totalBytes);
    }
  } finally {
    progress.clear();
    await Promise.all([means.producer.close(), means.pool.close()]);
  }
  if (events === 0) throw new InputError(`no Kubernetes audit event or AdmissionReview in ${paths.join(', ')}`);
  for (const [reason, count] of skipped) warn(`${count} skipped: ${reason}`);
  process.stdout.write(`Sent the ${grouped(sent)} writes among ${grouped(events)} events to ${topic}.\n`);
}
