import { randomUUID } from 'node:crypto';
import { connectTo } from '../../ingest/kafka/client.ts';
import { TopicConsumer } from '../../ingest/kafka/consumer.ts';
import type { Delivery } from '../../ingest/kafka/delivery.ts';
import { lagOf } from '../../ingest/kafka/positions.ts';
import { TopicProducer } from '../../ingest/kafka/producer.ts';
import type { Message } from '../../ingest/sources.ts';
import type { Batch } from '../../ingest/types.ts';
import { InputError } from '../../kube/input-error.ts';
import { Pool } from '../pool.ts';
import type { VerdictLine } from '../replay/verdict-row.ts';
import type { ServiceConfig } from './config.ts';
import { type Destination, forward } from './forwarder.ts';
import { Intake, type Sink } from './intake.ts';
import { parcelsOf } from './kafka-parcel.ts';
import { Keeper } from './keeper.ts';
import { log } from './log.ts';
import { readMessages } from './read-messages.ts';
import type { Status } from './status.ts';
import { Unavailable } from './unavailable.ts';
import type { VerdictFeedOptions } from './verdict-feed.ts';

/** How long a message from Kafka waits for others to share its block, in milliseconds. */
const KAFKA_PATIENCE = 400;

/** Everything of `serve` but HTTP: it takes in topics and request bodies, and keeps or forwards what they hold. */
export class Service {
  /** Undefined in the ingest role. */
  readonly keeper: Keeper | undefined;
  readonly #config: ServiceConfig;
  readonly #pool: Pool;
  readonly #intake: Intake;
  readonly #consumer: TopicConsumer | undefined;
  readonly #producer: TopicProducer | undefined;

  constructor(config: ServiceConfig, read: VerdictFeedOptions['read']) {
    const { output, topics, group } = config;
    const kafka = config.kafka && connectTo(config.kafka);
    const producer = kafka && new TopicProducer(kafka);
    this.#config = config;
    this.#producer = producer;
    this.#pool = new Pool(config.workers, {
      onDeath: (cause) => log('error', `a worker died, and is replaced: ${cause}`),
    });
    this.#pool.warmUp();
    if ('database' in output) {
      const { verdicts } = output.database;
      const feed = verdicts && producer && { ...verdicts, producer, read };
      this.keeper = new Keeper(this.#pool, output.database, {
        feed,
        positions: () => (this.#consumer?.failure ? [] : (this.#consumer?.positions ?? [])),
        isIdle: () => this.#intake.bytes === 0,
      });
    }
    const sink = 'forward' in output ? this.#forwarding(output.forward) : (this.keeper as Keeper);
    this.#intake = new Intake(this.#pool, sink, config.cluster);
    if (!kafka || topics.size === 0) return;
    const feeds = this.keeper?.store.feeds;
    this.#consumer = new TopicConsumer(kafka, {
      topics: [...topics.keys()],
      // A group to itself: no copy of the database can take partitions from it, and no dead member delays its start.
      groupId: feeds ? `${group}-${randomUUID()}` : group,
      storedOffset: feeds && ((partition) => feeds.offset(partition)),
      accept: (delivery) => this.#accept(delivery),
      onFailure: (reason) => {
        log('error', reason);
        this.keeper?.lanes.wake();
      },
    });
  }

  /** Resolves once the message is durable, to the reasons for which parts of it could not be read. */
  async receive(message: Message, patience: number): Promise<string[]> {
    const { failure } = this.#intake;
    if (failure) throw new Unavailable(failure);
    return reasonsFor(message, await this.#intake.add({ messages: [message] }, patience));
  }

  /** The verdicts on one AdmissionReview, which is not stored. */
  async judge(message: Message): Promise<VerdictLine[]> {
    const keeper = this.keeper as Keeper;
    const { cluster = this.#config.cluster } = message;
    if (cluster !== this.#config.cluster && !keeper.store.inputs.clusterNames().includes(cluster)) {
      throw new InputError(`the database has no cluster "${cluster}"`);
    }
    const batches = await readMessages(this.#pool, [message], cluster);
    const block = batches[0]?.blocks[0];
    if (!block)
      throw new InputError(`the review cannot be read: ${reasonsFor(message, batches)[0] ?? 'it is no write'}`);
    return keeper.tryOut(block);
  }

  status(): Status {
    const [intake, keeper, consumer] = [this.#intake, this.keeper, this.#consumer];
    const failures = [consumer?.failure, intake.failure, ...(keeper?.failures ?? [])];
    const problems = [...new Set(failures)].filter((failure) => failure !== undefined);
    const partitions = (consumer?.positions ?? []).map((at) => ({
      topic: at.topic,
      partition: at.partition,
      lag: lagOf(at),
    }));
    const isRead = problems.length === 0 && intake.bytes === 0 && partitions.every(({ lag }) => lag === 0);
    return {
      problems,
      caughtUp: isRead && (keeper?.isCaughtUp ?? true),
      ...intake.counts,
      bufferedBytes: intake.bytes,
      partitions,
      scenarios: (keeper?.lanes.all ?? []).flatMap(({ scenarios, isLive, progress }) =>
        scenarios.map(({ name }) => ({ name, state: isLive ? 'live' : 'replaying', progress })),
      ),
    };
  }

  /** Takes no more, and makes what it has taken durable. */
  async stop(): Promise<void> {
    const drain = () => this.#intake.drain();
    await (this.#consumer?.stop(drain) ?? drain());
    await this.keeper?.close();
    await Promise.all([this.#producer?.close(), this.#pool.close()]);
  }

  async #accept(delivery: Delivery): Promise<void> {
    const { topic, partition, lost } = delivery;
    if (lost) log('error', 'Kafka deleted messages before they were read', { topic, partition, ...lost });
    // All at once, because the consumer has already moved past them.
    for (const parcel of parcelsOf(delivery, this.#config.topics.get(topic))) this.#intake.add(parcel, KAFKA_PATIENCE);
    await this.#intake.hasRoom();
  }

  #forwarding(destination: Destination): Sink {
    const means = { pool: this.#pool, producer: this.#producer as TopicProducer };
    return {
      job: 'forward requests',
      write: async (batches, offsets) => {
        for (const batch of batches) await forward(batch, means, destination);
        await this.#consumer?.commit(offsets);
      },
    };
  }
}

function reasonsFor({ place }: Message, batches: readonly Batch[]): string[] {
  const unreadable = batches.flatMap((batch) => batch.unreadable);
  return unreadable.flatMap(({ reason, places }) => (places.some((one) => one.startsWith(place)) ? [reason] : []));
}
