import { linesOf } from '../../ingest/block.ts';
import { toAvro } from '../../ingest/kafka/avro.ts';
import type { Encoding } from '../../ingest/kafka/avro-types.ts';
import type { Batch } from '../../ingest/types.ts';

/** The messages for one cluster's topic. Without a cluster, the consumer chooses, or they tell of unreadable input. */
export interface Shipment {
  readonly cluster: string | undefined;
  /** One for each write. */
  readonly requests: Uint8Array[];
  /** An account of the reads and of all else that is left out. */
  readonly summary: Uint8Array;
}

/** The messages from which a consumer gets the same history and coverage as from the input itself, with no secret in it. */
export function shipmentsOf({ blocks, tallies, unreadable }: Batch, encoding: Encoding): Shipment[] {
  const shipments = tallies.map((tally): Shipment => {
    const cluster = tally.cluster || undefined;
    const lines = blocks.filter((block) => block.cluster === tally.cluster).flatMap(linesOf);
    // The consumer counts the writes itself, as they arrive.
    const rest = { ...tally, events: tally.events - lines.length };
    const requests =
      encoding === 'json' ? lines : lines.map((line) => toAvro({ cluster, json: line.toString() }, encoding));
    return { cluster, requests, summary: toAvro({ cluster, tally: rest }, encoding) };
  });
  if (unreadable.length > 0)
    shipments.push({ cluster: undefined, requests: [], summary: toAvro({ unreadable }, encoding) });
  return shipments;
}
