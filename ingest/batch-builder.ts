import { MINUTE } from '../kube/time.ts';
import type { Micros } from '../kube/types.ts';
import { BlockBuilder, type Row } from './block-builder.ts';
import { CHUNK_BYTES } from './limits.ts';
import type { Sheet } from './sheet.ts';
import type { Batch, Block, ReadOptions, Tally, Unreadable } from './types.ts';

interface Cluster {
  readonly tally: Tally;
  /** The minute of the last event. */
  minute: number;
  readonly copied: BlockBuilder;
  readonly inPlace: BlockBuilder;
}

/** Gathers what one chunk holds. */
export class BatchBuilder {
  /** The time of the last event read, which an event that lost its own can borrow. */
  lastTime: Micros | undefined;
  readonly #keep: ReadOptions['keep'];
  readonly #isThorough: boolean;
  readonly #clusters = new Map<string, Cluster>();
  readonly #unreadable = new Map<string, Unreadable>();
  readonly #blocks: Block[] = [];
  readonly #path: string | undefined;
  #last: Cluster | undefined;

  constructor({ keep, isPressed }: ReadOptions, path?: string) {
    this.#keep = keep;
    this.#isThorough = keep === 'history' && !isPressed;
    this.#path = path;
  }

  /** Counts one event. */
  count(cluster: string, time: Micros): Tally {
    const found = this.#cluster(cluster);
    const { tally } = found;
    const minute = Math.floor(time / MINUTE);
    tally.events++;
    if (time < tally.from) tally.from = time;
    if (time > tally.to) tally.to = time;
    if (found.minute !== minute) tally.minutes.push(minute);
    found.minute = minute;
    this.lastTime = time;
    return tally;
  }

  noteVersion(tally: Tally, minor: number, time: Micros): void {
    const { version } = tally;
    if (!version || minor > version.minor) tally.version = { minor, time };
    else if (minor === version.minor && time > version.time) version.time = time;
  }

  /** Keeps the write that lies from `start` to `end`, and whose bodies lie from `bodies` to `tail`. */
  add(cluster: string, row: Row, sheet: Sheet, start: number, end: number, bodies: number, tail: number): void {
    const { copied, inPlace } = this.#cluster(cluster);
    const { text, fileOffset } = sheet;
    const staysInPlace = fileOffset !== undefined && this.#keep !== 'history';
    if (staysInPlace) inPlace.point(row, fileOffset + start, end - start);
    else if (row.noise && this.#keep === 'lines-without-noise-bodies') {
      copied.copy(row, text.slice(start, bodies) + text.slice(tail, end), sheet.encoding);
    } else copied.copy(row, text.slice(start, end), sheet.encoding);
    if (copied.bytes >= CHUNK_BYTES) this.#blocks.push(copied.seal());
  }

  /** Counts input that could not be read, and keeps its place if fewer than `placesKept` are known. */
  skip(reason: string, place: string, placesKept: number, count = 1): void {
    const entry = this.#unreadable.get(reason) ?? { reason, count: 0, places: [] };
    this.#unreadable.set(reason, entry);
    entry.count += count;
    if (entry.places.length < placesKept && entry.places.at(-1) !== place) entry.places.push(place);
  }

  /** Adds events that were counted elsewhere and not passed on. */
  merge(other: Tally): void {
    const { tally } = this.#cluster(other.cluster);
    tally.events += other.events;
    tally.reads += other.reads;
    tally.failed += other.failed;
    tally.from = Math.min(tally.from, other.from);
    tally.to = Math.max(tally.to, other.to);
    tally.minutes = tally.minutes.concat(other.minutes);
    if (other.version) this.noteVersion(tally, other.version.minor, other.version.time);
  }

  finish(): Batch {
    const clusters = [...this.#clusters.values()];
    const open = clusters.flatMap(({ copied, inPlace }) => [inPlace, copied]).filter(({ bytes }) => bytes > 0);
    return {
      blocks: [...this.#blocks, ...open.map((builder) => builder.seal())],
      tallies: clusters.map(({ tally }) => ({ ...tally, minutes: [...new Set(tally.minutes)].sort((a, b) => a - b) })),
      unreadable: [...this.#unreadable.values()],
    };
  }

  #cluster(cluster: string): Cluster {
    if (this.#last?.tally.cluster === cluster) return this.#last;
    let found = this.#clusters.get(cluster);
    if (!found) {
      const tally = { cluster, events: 0, reads: 0, failed: 0, from: Infinity, to: -Infinity, minutes: [] };
      const [copied, inPlace] = [
        new BlockBuilder(cluster, this.#isThorough),
        new BlockBuilder(cluster, false, this.#path),
      ];
      found = { tally, minute: -1, copied, inPlace };
      this.#clusters.set(cluster, found);
    }
    this.#last = found;
    return found;
  }
}
