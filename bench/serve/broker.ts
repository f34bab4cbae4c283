import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { connectTo, createTopic } from '../../ingest/kafka/client.ts';
import { fromRoot } from '../bench.ts';

export interface Topic {
  readonly brokers: string;
  readonly name: string;
  readonly messages: number;
}

/** Runs some work with the tests' broker, or with the one that KAFKA_BROKERS names. */
export async function withBroker(work: (brokers: string) => Promise<void>): Promise<void> {
  const args = ['--import', 'tsx', fromRoot('test/support/run-kafka.ts')];
  const broker = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(broker, 'exit');
  try {
    for await (const brokers of createInterface(broker.stdout)) return await work(brokers);
    throw new Error('Kafka did not start');
  } finally {
    broker.stdin.end();
    await exited;
  }
}

/** A new topic of three partitions, with a message for each line of the log, if there is one. */
export async function topicOf(brokers: string, log?: string, codec = 'lz4'): Promise<Topic> {
  const name = `bench-${randomUUID()}`;
  await createTopic(connectTo({ brokers: brokers.split(',') }), name, 3);
  if (!log) return { brokers, name, messages: 0 };
  execFileSync('kcat', [
    '-P',
    '-b',
    brokers,
    '-t',
    name,
    '-z',
    codec,
    '-X',
    'queue.buffering.max.kbytes=65536',
    '-l',
    log,
  ]);
  return { brokers, name, messages: Number.parseInt(execFileSync('wc', ['-l', log], { encoding: 'utf8' }), 10) };
}
