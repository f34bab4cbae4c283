import { EventEmitter, once } from 'node:events';
import type { Offset } from '../../ingest/kafka/delivery.ts';
import { CHUNK_BYTES } from '../../ingest/limits.ts';
import type { Message } from '../../ingest/sources.ts';
import type { Batch, Unreadable } from '../../ingest/types.ts';
import type { Pool } from '../pool.ts';
import { Persistence } from './persistence.ts';
import { readMessages } from './read-messages.ts';

/** Some input that is kept whole or not at all. */
export interface Parcel {
  readonly messages: readonly Message[];
  /** About how many times larger they are once decompressed. Default: 1. */
  readonly expansion?: number;
  /** Set when much more is waiting at its source. */
  readonly isBacklog?: boolean;
  /** What is known to be unreadable or lost before anything is read. */
  readonly unreadable?: readonly Unreadable[];
  readonly offset?: Offset;
}

/** Where requests go: a database, or another topic. */
export interface Sink {
  /** Completes "cannot ...". */
  readonly job: string;
  /** Makes the batches durable, and then or at once the offsets. After a failure it is called again with the same. */
  write(batches: readonly Batch[], offsets: readonly Offset[]): void | Promise<void>;
}

interface Group {
  readonly parcels: Parcel[];
  readonly written: Promise<Batch[]>;
  bytes: number;
  closesAt: number;
  timer?: NodeJS.Timeout;
  close(): void;
}

/** A parcel costs memory even when it is empty. */
const PARCEL_OVERHEAD = 200;

const FULL_BYTES = CHUNK_BYTES * 0.75;

/** Gathers parcels into chunks, reads those in the pool, and writes them to the sink in the order that they came. */
export class Intake {
  /** Taken in, and not yet durable. */
  bytes = 0;
  readonly counts = { events: 0, deadLetters: 0 };
  readonly #pool: Pool;
  readonly #sink: Sink;
  readonly #cluster: string;
  readonly #reading = new Persistence('read messages');
  readonly #writing: Persistence;
  readonly #events = new EventEmitter().setMaxListeners(0);
  #open: Group | undefined;
  #last: Promise<unknown> = Promise.resolve();

  /** @param cluster That of events which name none. */
  constructor(pool: Pool, sink: Sink, cluster: string) {
    this.#pool = pool;
    this.#sink = sink;
    this.#cluster = cluster;
    this.#writing = new Persistence(sink.job);
  }

  get failure(): string | undefined {
    return this.#writing.failure ?? this.#reading.failure;
  }

  /**
   * Resolves once the parcel is durable, with the batches that it went into.
   * @param patience How many milliseconds it may wait for company. Fewer, larger blocks compress and replay better.
   */
  add(parcel: Parcel, patience: number): Promise<Batch[]> {
    const group = this.#open ?? this.#newGroup();
    const { messages, expansion = 1 } = parcel;
    const bytes = messages.reduce((sum, { value }) => sum + value.length * expansion, PARCEL_OVERHEAD);
    group.parcels.push(parcel);
    group.bytes += bytes;
    this.bytes += bytes;
    if (group.bytes >= FULL_BYTES) group.close();
    else if (performance.now() + patience < group.closesAt) {
      group.closesAt = performance.now() + patience;
      clearTimeout(group.timer);
      group.timer = setTimeout(group.close, patience);
    }
    return group.written;
  }

  /** Resolves when the workers would soon run out of input. Awaiting it after each `add` bounds the memory in use. */
  async hasRoom(): Promise<void> {
    while (this.bytes > (2 * this.#pool.size + 4) * CHUNK_BYTES) await once(this.#events, 'settled');
  }

  /** Writes all that it has taken, unless the sink fails. */
  async drain(): Promise<void> {
    this.#open?.close();
    this.#reading.giveUp();
    this.#writing.giveUp();
    await this.#last.catch(() => {});
  }

  #newGroup(): Group {
    const parcels: Parcel[] = [];
    let close = () => {};
    const closed = new Promise<void>((resolve) => {
      close = () => {
        clearTimeout(group.timer);
        this.#open = undefined;
        resolve();
      };
    });
    // When one group fails for good so do all after it, or their offsets would pass over its messages.
    const written = Promise.all([closed.then(() => this.#read(parcels)), this.#last]).then(async ([batches]) => {
      const offsets = parcels.flatMap(({ offset }) => offset ?? []);
      await this.#writing.at(() => this.#sink.write(batches, offsets));
      for (const { events } of batches.flatMap(({ tallies }) => tallies)) this.counts.events += events;
      for (const { count } of batches.flatMap(({ unreadable }) => unreadable)) this.counts.deadLetters += count;
      return batches;
    });
    const group: Group = { parcels, written, bytes: 0, closesAt: Number.POSITIVE_INFINITY, close };
    const settle = () => {
      this.bytes -= group.bytes;
      // The last of a backlog has no more company to wait for.
      if (group.bytes >= FULL_BYTES && this.#open?.bytes === this.bytes) this.#open.close();
      this.#events.emit('settled');
    };
    written.then(settle, settle);
    this.#last = written;
    this.#open = group;
    return group;
  }

  async #read(parcels: readonly Parcel[]): Promise<Batch[]> {
    const messages = parcels.flatMap((parcel) => parcel.messages);
    const isPressed = this.bytes > 2 * this.#pool.size * CHUNK_BYTES || parcels.some(({ isBacklog }) => isBacklog);
    const batches = await this.#reading.at(() => readMessages(this.#pool, messages, this.#cluster, isPressed));
    const unreadable = parcels.flatMap((parcel) => parcel.unreadable ?? []);
    return unreadable.length > 0 ? [...batches, { blocks: [], tallies: [], unreadable }] : batches;
  }
}
