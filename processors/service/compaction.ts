import { linesOf, openIndex } from '../../ingest/block.ts';
import { readChunk } from '../../ingest/read-chunk.ts';
import { messageChunk } from '../../ingest/sources.ts';
import type { Block } from '../../ingest/types.ts';

/**
 * The writes of many small blocks in as few as will hold them. Undefined if they do not all read back,
 * so that merging can never lose one.
 */
export function mergeBlocks(cluster: string, blocks: readonly Pick<Block, 'index' | 'payload'>[]): Block[] | undefined {
  const lines = blocks.flatMap(linesOf);
  const merged = readChunk(messageChunk(lines.map((value) => ({ value, place: '' }))), {
    cluster,
    keep: 'history',
  }).blocks;
  const count = merged.reduce((sum, { index }) => sum + openIndex(index).count, 0);
  return count === lines.length && merged.length < blocks.length ? merged : undefined;
}
