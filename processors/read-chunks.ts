import { type Chunk, transferList } from '../ingest/sources.ts';
import type { Batch, ReadOptions } from '../ingest/types.ts';
import type { Pool } from './pool.ts';

/** Reads chunks in the pool, a bounded number at a time, and hands over each batch in the order of the input. */
export async function readChunks(
  chunks: AsyncIterable<Chunk>,
  pool: Pool,
  options: ReadOptions,
  take: (batch: Batch, inputBytes: number) => void,
): Promise<void> {
  let taken = Promise.resolve();
  let failed = false;
  for await (const chunk of chunks) {
    await pool.hasRoom();
    if (failed) break;
    const { inputBytes } = chunk;
    const reading = pool.run('read', { chunk, options }, transferList(chunk));
    taken = Promise.all([reading, taken]).then(([batch]) => take(batch, inputBytes));
    taken.catch(() => {
      failed = true;
    });
  }
  await taken;
}
