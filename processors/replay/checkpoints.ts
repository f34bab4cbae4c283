import { deserialize, serialize } from 'node:v8';
import type { Micros } from '../../kube/types.ts';
import type { ClusterState } from '../state/cluster-state.ts';

/** Copies of a shard's state from just before given times. A space that has not changed shares its copy with the last. */
export class Checkpoints {
  readonly #state: ClusterState;
  #saved: { time: Micros; spaces: Map<string, Buffer> }[] = [];

  constructor(state: ClusterState) {
    this.#state = state;
  }

  /** Saves the state under the last of these times, and drops the checkpoints of all other times. */
  save(times: readonly Micros[]): void {
    const last = this.#saved.at(-1);
    const spaces = new Map<string, Buffer>();
    for (const [name, space] of this.#state.spaces) {
      const unchanged = last && space.touchedAt < last.time ? last.spaces.get(name) : undefined;
      spaces.set(name, unchanged ?? serialize(space));
    }
    const time = times.at(-1) ?? 0;
    this.#saved = [...this.#saved.filter((saved) => saved.time < time && times.includes(saved.time)), { time, spaces }];
  }

  /** Returns the names of the spaces that it changed. */
  restore(time: Micros): string[] {
    this.#saved = this.#saved.filter((saved) => saved.time <= time);
    const saved = this.#saved.at(-1);
    if (saved?.time !== time) throw new Error(`no checkpoint at ${time}`);
    const { spaces } = this.#state;
    const changed = [...spaces.values()].filter(({ touchedAt }) => touchedAt >= time).map(({ name }) => name);
    for (const name of changed) {
      const copy = saved.spaces.get(name);
      if (copy) spaces.set(name, deserialize(copy));
      else spaces.delete(name);
    }
    return changed;
  }
}
