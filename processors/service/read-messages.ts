import { type Message, messageChunk, transferList } from '../../ingest/sources.ts';
import type { Batch } from '../../ingest/types.ts';
import type { Pool } from '../pool.ts';

/**
 * Reads messages in the pool. If that fails, even by a worker's death, halving them finds the one to blame, which
 * becomes a dead letter. Throws only when the pool cannot read at all.
 */
export async function readMessages(pool: Pool, messages: readonly Message[], cluster: string): Promise<Batch[]> {
  const read = (some: readonly Message[]) => {
    const chunk = messageChunk(some);
    return pool.run('read', { chunk, options: { cluster, keep: 'history' } }, transferList(chunk));
  };
  const attempt = () => read(messages).catch(() => undefined);
  // A worker may have died of something else, so a message is blamed only for a second failure.
  const batch = (await attempt()) ?? (messages.length > 1 ? undefined : await attempt());
  if (batch) return [batch];
  await read([]);
  if (messages.length > 1) {
    const half = messages.length >> 1;
    const first = await readMessages(pool, messages.slice(0, half), cluster);
    return [...first, ...(await readMessages(pool, messages.slice(half), cluster))];
  }
  const places = messages.map(({ place }) => place);
  return [{ blocks: [], tallies: [], unreadable: [{ reason: 'it made the reader fail', count: 1, places }] }];
}
