import { MINUTE } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { Packed, Spaces } from '../state/spaces.ts';

/** A namespace that has not changed for this long is kept only as its copy. */
const IDLE = 30 * MINUTE;

/** Copies of a shard's state from just before given times. A space that has not changed shares its copy with the last. */
export class Checkpoints {
  readonly #spaces: Spaces;
  #saved: { time: Micros; copies: Map<string, Packed> }[] = [];

  constructor(spaces: Spaces) {
    this.#spaces = spaces;
  }

  /** Saves the state under the last of these times, and drops the checkpoints of all other times. */
  save(times: readonly Micros[]): void {
    const [last, time = 0] = [this.#saved.at(-1), times.at(-1)];
    const copies = new Map<string, Packed>();
    for (const [name, touchedAt] of this.#spaces.times()) {
      const copy = (last && touchedAt < last.time && last.copies.get(name)) || this.#spaces.pack(name);
      copies.set(name, copy);
      if (name && touchedAt < time - IDLE) this.#spaces.set(name, copy);
    }
    this.#saved = [...this.#saved.filter((saved) => saved.time < time && times.includes(saved.time)), { time, copies }];
  }

  /** Returns the names of the spaces that it changed. */
  restore(time: Micros): string[] {
    this.#saved = this.#saved.filter((saved) => saved.time <= time);
    const saved = this.#saved.at(-1);
    if (saved?.time !== time) throw new Error(`no checkpoint at ${time}`);
    const changed = this.#spaces.times().flatMap(([name, touchedAt]) => (touchedAt >= time ? [name] : []));
    for (const name of changed) this.#spaces.set(name, saved.copies.get(name));
    return changed;
  }
}
