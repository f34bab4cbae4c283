import { type Delivery, nameOf } from '../../ingest/kafka/delivery.ts';
import { placeOf } from '../../ingest/kafka/read-records.ts';
import type { Parcel } from './intake.ts';
import { BACKLOG } from './watermark.ts';

export const DELETED_UNREAD = 'deleted by Kafka before it was read';

/** About how much audit events shrink in a producer's batches. */
const USUAL_RATIO = 12;

/**
 * A parcel for each batch, so that several workers can share a delivery.
 * @param cluster That of the topic, for messages that name none.
 */
export function parcelsOf(delivery: Delivery, cluster: string | undefined): Parcel[] {
  const { topic, partition, lost, lag } = delivery;
  const place = nameOf(delivery);
  const upTo = (next: number) => ({ topic, partition, next });
  const parcels: Parcel[] = delivery.batches.map(({ batch, from, to, isCompressed }) => ({
    messages: [{ value: batch, place, cluster, offsets: { from, to } }],
    expansion: isCompressed ? USUAL_RATIO : 1,
    isBacklog: lag > BACKLOG,
    offset: upTo(to),
  }));
  if (lost) {
    const gap = { reason: DELETED_UNREAD, count: lost.to - lost.from, places: [placeOf(place, lost.from, lost.to)] };
    parcels.unshift({ messages: [], unreadable: [gap], offset: upTo(lost.to) });
  }
  return [...parcels, { messages: [], offset: upTo(delivery.next) }];
}
