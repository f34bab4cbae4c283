import { placeOf } from '../../ingest/kafka/read-records.ts';
import { type Chunk, type Message, messageChunk, transferList } from '../../ingest/sources.ts';
import type { Batch } from '../../ingest/types.ts';
import type { Pool } from '../pool.ts';

/**
 * Reads messages in the pool. If that fails, even by a worker's death, halving them finds the one to blame, which
 * becomes a dead letter. Throws only when the pool cannot read at all.
 */
export async function readMessages(
  pool: Pool,
  messages: readonly Message[],
  cluster: string,
  isPressed = false,
): Promise<Batch[]> {
  const read = (chunk: Chunk) =>
    pool.run('read', { chunk, options: { cluster, keep: 'history', isPressed } }, transferList(chunk));
  const attempt = () => read(messageChunk(messages)).catch(() => undefined);
  // A worker may also have died of something else, so no message is blamed for one failure.
  const batch = (await attempt()) ?? (await attempt());
  if (batch) return [batch];
  await read(messageChunk([]));
  const halves = halvesOf(messages);
  if (halves)
    return [...(await readMessages(pool, halves[0], cluster)), ...(await readMessages(pool, halves[1], cluster))];
  const places = messages.map(({ place, offsets }) => (offsets ? placeOf(place, offsets.from) : place));
  return [{ blocks: [], tallies: [], unreadable: [{ reason: 'it made the reader fail', count: 1, places }] }];
}

/** A Kafka batch is halved by its offsets. */
function halvesOf(messages: readonly Message[]): [Message[], Message[]] | undefined {
  const [only] = messages;
  if (messages.length > 1) return [messages.slice(0, messages.length >> 1), messages.slice(messages.length >> 1)];
  if (!only?.offsets || only.offsets.to - only.offsets.from < 2) return undefined;
  const { from, to } = only.offsets;
  const middle = Math.floor((from + to) / 2);
  return [[{ ...only, offsets: { from, to: middle } }], [{ ...only, offsets: { from: middle, to } }]];
}
