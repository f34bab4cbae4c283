import type { KafkaMessage } from 'kafkajs';
import { UNREADABLE_BATCH, UNREADABLE_HEADER } from '../../ingest/kafka/codecs.ts';
import { CLUSTER_HEADER, type Delivery, nameOf } from '../../ingest/kafka/delivery.ts';
import type { Message } from '../../ingest/sources.ts';
import type { Unreadable } from '../../ingest/types.ts';
import type { Micros } from '../../kube/types.ts';
import type { Parcel } from './intake.ts';

export const DELETED_UNREAD = 'deleted by Kafka before it was read';

/** Its place and time are seldom asked for. */
class Received implements Message {
  readonly value: Uint8Array;
  readonly cluster: string | undefined;
  readonly #partition: string;
  readonly #offset: string;
  readonly #timestamp: string;

  constructor({ value, headers, offset, timestamp }: KafkaMessage, partition: string, cluster: string | undefined) {
    this.value = value as Buffer;
    this.cluster = headers?.[CLUSTER_HEADER]?.toString() || cluster;
    this.#partition = partition;
    this.#offset = offset;
    this.#timestamp = timestamp;
  }

  get place(): string {
    return `${this.#partition}@${this.#offset}`;
  }

  get time(): Micros | undefined {
    return Number(this.#timestamp) > 0 ? Number(this.#timestamp) * 1000 : undefined;
  }
}

/** @param cluster That of the topic, for messages that name none. */
export function parcelOf(delivery: Delivery, cluster: string | undefined): Parcel {
  const { topic, partition, next, lost } = delivery;
  const name = nameOf(delivery);
  const messages: Message[] = [];
  const unreadable: Unreadable[] = [];
  if (lost) {
    unreadable.push({
      reason: DELETED_UNREAD,
      count: lost.to - lost.from,
      places: [`${name}@${lost.from}-${lost.to - 1}`],
    });
  }
  for (const message of delivery.messages) {
    const received = new Received(message, name, cluster);
    if (message.value?.length) messages.push(received);
    else {
      const reason = message.headers?.[UNREADABLE_HEADER] ? UNREADABLE_BATCH : 'an empty message';
      unreadable.push({ reason, count: 1, places: [received.place] });
    }
  }
  return { messages, unreadable, offset: { topic, partition, next } };
}
