import { openIndex, readLines } from '../../ingest/block.ts';
import { type Allocate, release } from '../../ingest/buffers.ts';
import type { BlockIndex, Payload } from '../../ingest/types.ts';
import type { Micros, Target } from '../../kube/types.ts';

const MOST_KEPT = 16;

interface OpenBlock {
  readonly index: BlockIndex;
  readonly payload: () => Payload;
  /** Kept for the latest few blocks, since most reach over several steps of a replay. */
  readonly inflated: Buffer[];
  /** The first row not yet taken. */
  next: number;
}

/** One write of the history, as its block's index shows it. */
export interface Row {
  readonly time: Micros;
  readonly identity: number;
  readonly namespace: string;
  readonly target: Target;
  readonly outcome: number;
  readonly isNoise: boolean;
  readonly length: number;
  readonly block: OpenBlock;
  readonly position: number;
  line: Buffer | undefined;
}

/** Merges blocks, however they overlap, into one run of requests in time order with no repeats. */
export class Timeline {
  #open: OpenBlock[] = [];
  #spent: OpenBlock[] = [];
  #from: Micros;

  constructor(from: Micros) {
    this.#from = from;
  }

  /** Add a block before taking the time at which it starts. */
  add(index: Uint8Array, payload: () => Payload): void {
    this.#open.push({ index: openIndex(index), payload, inflated: [], next: 0 });
  }

  /** The requests from the last `until` to before this one, in the namespaces and of the kinds that are wanted. */
  take(until: Micros, wants: (namespace: string, target: Target) => boolean): Row[] {
    const rows: Row[] = [];
    for (const block of this.#open) {
      const { count, times, identities, namespaces, namespaceAt, targets, targetAt, outcomes, noise, lengths } =
        block.index;
      for (; block.next < count; block.next++) {
        const position = block.next;
        const time = times[position] as Micros;
        if (time >= until) break;
        const namespace = namespaces[namespaceAt[position] as number] as string;
        const target = targets[targetAt[position] as number] as Target;
        if (time < this.#from || !wants(namespace, target)) continue;
        const identity = identities[position] as number;
        const outcome = outcomes[position] as number;
        const length = lengths[position] as number;
        rows.push({
          time,
          identity,
          namespace,
          target,
          outcome,
          isNoise: noise[position] === 1,
          length,
          block,
          position,
          line: undefined,
        });
      }
    }
    this.#spent = this.#open.filter((block) => block.next === block.index.count);
    this.#open = this.#open.filter((block) => block.next < block.index.count);
    for (const { inflated } of this.#open.slice(0, -MOST_KEPT)) inflated.length = 0;
    this.#from = Math.max(this.#from, until);
    // Of two copies of a request, one may have been cut short on its way: the longer comes first, and stays.
    rows.sort((a, b) => a.time - b.time || a.identity - b.identity || b.length - a.length);
    return rows.filter((row, n) => row.time !== rows[n - 1]?.time || row.identity !== rows[n - 1]?.identity);
  }

  /** Frees the lines of the blocks that the last `take` used up. No row of them may be read afterwards. */
  release(): void {
    for (const { inflated } of this.#spent) inflated.forEach(release);
  }
}

/** Gives these rows their lines, reading each block once. */
export function loadLines(rows: readonly Row[], allocate?: Allocate): void {
  const byBlock = new Map<OpenBlock, Row[]>();
  for (const row of rows) {
    const siblings = byBlock.get(row.block);
    if (siblings) siblings.push(row);
    else byBlock.set(row.block, [row]);
  }
  const isCrowded = byBlock.size > MOST_KEPT;
  for (const [{ payload, index, inflated }, wanted] of byBlock) {
    const lines = readLines(
      payload(),
      index,
      wanted.map(({ position }) => position),
      allocate,
      inflated,
    );
    if (isCrowded) inflated.length = 0;
    // A few lines must not keep a whole block alive, as they would when the input was shuffled.
    const isSparse = wanted.length * 16 < index.count && isCrowded;
    wanted.forEach((row, n) => {
      row.line = isSparse ? Buffer.from(lines[n] as Buffer) : lines[n];
    });
  }
}

/** Cuts rows into runs whose lines fit in memory together. */
export function* windowsOf(rows: readonly Row[], bytes: number, most = Number.POSITIVE_INFINITY): Generator<Row[]> {
  let start = 0;
  let size = 0;
  for (let n = 0; n < rows.length; n++) {
    size += (rows[n] as Row).length;
    if (size < bytes && n - start + 1 < most && n < rows.length - 1) continue;
    yield rows.slice(start, n + 1);
    [start, size] = [n + 1, 0];
  }
}
