import type { Encoding } from '../ingest/kafka/avro-types.ts';
import { readChunk } from '../ingest/read-chunk.ts';
import { type Chunk, transferList } from '../ingest/sources.ts';
import type { Batch, Block, ReadOptions } from '../ingest/types.ts';

import { parseManifests, textOf } from '../kube/manifests.ts';
import type { Micros } from '../kube/types.ts';
import { type Start, spacesOf, startAt } from './replay/horizon.ts';
import type { Share } from './replay/router.ts';
import { Shard, type ShardPlan } from './replay/shard.ts';
import { tryOut } from './replay/try-out.ts';
import { mergeBlocks } from './service/compaction.ts';
import { shipmentsOf } from './service/outgoing.ts';

import { dumpOf } from './state/dump.ts';

const shards = new Map<number, Shard>();

function shard(session: number): Shard {
  const found = shards.get(session);
  if (!found) throw new Error('this worker has lost its part of the replay');
  return found;
}

type On<Input = unknown> = Input & { session: number };

/** All that a worker can be asked to do. */
export const TASKS = {
  read({ chunk, options }: { chunk: Chunk; options: ReadOptions }) {
    const batch = readChunk(chunk, options);
    return { value: batch, transfer: transferList(batch) };
  },
  ship: ({ batch, encoding }: { batch: Batch; encoding: Encoding }) => ({ value: shipmentsOf(batch, encoding) }),
  readState(bytes: Uint8Array) {
    const text = textOf(() => bytes, 'the body');
    return { value: dumpOf(parseManifests(text, 'the body')) };
  },
  merge: ({ cluster, blocks }: { cluster: string; blocks: Pick<Block, 'index' | 'payload'>[] }) => ({
    value: mergeBlocks(cluster, blocks),
  }),
  open({ session, plan, start }: On<{ plan: ShardPlan; start?: Start }>) {
    shards.set(session, new Shard(plan));
    return { value: start && startAt(shard(session), plan, start) };
  },
  advance: ({
    session,
    blocks,
    until,
    emitFrom,
  }: On<{ blocks: Pick<Block, 'index' | 'payload'>[]; until: Micros; emitFrom: Micros }>) => ({
    value: shard(session).advance(blocks, until, emitFrom),
  }),
  conclude: ({ session }: On) => ({ value: shard(session).conclude() }),
  checkpoint: ({ session, keep }: On<{ keep: Micros[] }>) => ({ value: shard(session).checkpoint(keep) }),
  rewind: ({ session, time }: On<{ time: Micros }>) => ({ value: shard(session).rewind(time) }),
  tryOut: ({ session, block }: On<{ block: Block }>) => ({ value: tryOut(shard(session).player, block) }),
  spaces: ({ session, ...share }: On<Share>) => ({ value: spacesOf(shard(session), share) }),
  close: ({ session }: On) => ({ value: shards.delete(session) }),
};
