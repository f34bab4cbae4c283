import kafkajs, { type Kafka, type Message, type Producer } from 'kafkajs';
import { explainFailure } from './client.ts';

/** Below a broker's default limit of 1 MiB for a record batch, even if nothing compresses. */
const BATCH_BYTES = 900_000;
const RECORD_OVERHEAD = 64;

export interface Outgoing extends Message {
  readonly value: Buffer;
}

/** Sends messages in order, and resolves only once every in-sync replica has them. */
export class TopicProducer {
  readonly #producer: Producer;

  constructor(kafka: Kafka) {
    // Naming the default partitioner is how kafkajs is told that it was meant.
    const createPartitioner = kafkajs.Partitioners.DefaultPartitioner;
    this.#producer = kafka.producer({ allowAutoTopicCreation: false, createPartitioner });
  }

  /** Returns the messages that are too large for the topic. Throws an InputError for any other failure. */
  async send<T extends Outgoing>(topic: string, messages: readonly T[]): Promise<T[]> {
    const refused: T[] = [];
    for (const batch of inBatches(messages)) refused.push(...(await this.#sendBatch(topic, batch)));
    return refused;
  }

  close(): Promise<void> {
    return this.#producer.disconnect();
  }

  async #sendBatch<T extends Outgoing>(topic: string, messages: T[]): Promise<T[]> {
    try {
      await this.#producer.connect();
      await this.#producer.send({ topic, messages, acks: -1, compression: kafkajs.CompressionTypes.LZ4 });
      return [];
    } catch (error) {
      if ((error as { type?: string }).type !== 'MESSAGE_TOO_LARGE') throw explainFailure(error, topic);
      if (messages.length === 1) return messages;
      const half = messages.length >> 1;
      const refused = await this.#sendBatch(topic, messages.slice(0, half));
      return [...refused, ...(await this.#sendBatch(topic, messages.slice(half)))];
    }
  }
}

function* inBatches<T extends Outgoing>(messages: readonly T[]): Generator<T[]> {
  let batch: T[] = [];
  let bytes = 0;
  for (const message of messages) {
    const size = message.value.length + RECORD_OVERHEAD;
    if (bytes + size > BATCH_BYTES && batch.length > 0) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(message);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}
