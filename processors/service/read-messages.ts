import { type Chunk, type Message, messageChunk, transferList } from '../../ingest/sources.ts';
import type { Batch } from '../../ingest/types.ts';
import type { Pool } from '../pool.ts';
import { JOINED, joinedChunk } from './joined-chunk.ts';

/**
 * Reads messages in the pool. If that fails, even by a worker's death, halving them finds the one to blame, which
 * becomes a dead letter. Throws only when the pool cannot read at all.
 */
export async function readMessages(pool: Pool, messages: readonly Message[], cluster: string): Promise<Batch[]> {
  const read = (chunk: Chunk) =>
    pool.run('read', { chunk, options: { cluster, keep: 'history' } }, transferList(chunk));
  const attempt = (chunk: Chunk) => read(chunk).catch(() => undefined);
  const joined = await attempt(joinedChunk(messages));
  const isExact = !joined?.unreadable.some(({ places }) => places.some((place) => place.startsWith(JOINED)));
  // A worker may also have died of something else, so no message is blamed for one failure.
  const batch = (isExact && joined) || (await attempt(messageChunk(messages)));
  if (batch) return [batch];
  await read(messageChunk([]));
  if (messages.length > 1) {
    const half = messages.length >> 1;
    const first = await readMessages(pool, messages.slice(0, half), cluster);
    return [...first, ...(await readMessages(pool, messages.slice(half), cluster))];
  }
  const places = messages.map(({ place }) => place);
  return [{ blocks: [], tallies: [], unreadable: [{ reason: 'it made the reader fail', count: 1, places }] }];
}
