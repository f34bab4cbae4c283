import { UNREADABLE_BATCH, UNREADABLE_HEADER } from '../../ingest/kafka/codecs.ts';
import { CLUSTER_HEADER, type Delivery, nameOf } from '../../ingest/kafka/delivery.ts';
import type { Message } from '../../ingest/sources.ts';
import type { Unreadable } from '../../ingest/types.ts';
import type { Parcel } from './intake.ts';

export const DELETED_UNREAD = 'deleted by Kafka before it was read';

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
  for (const { value, offset, timestamp, headers } of delivery.messages) {
    const place = `${name}@${offset}`;
    if (value?.length) {
      const time = Number(timestamp) > 0 ? Number(timestamp) * 1000 : undefined;
      messages.push({ value, place, cluster: headers?.[CLUSTER_HEADER]?.toString() || cluster, time });
    } else {
      unreadable.push({
        reason: headers?.[UNREADABLE_HEADER] ? UNREADABLE_BATCH : 'an empty message',
        count: 1,
        places: [place],
      });
    }
  }
  return { messages, unreadable, offset: { topic, partition, next } };
}
