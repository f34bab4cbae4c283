import PQueue from 'p-queue';
import { InputError } from '../../kube/input-error.ts';
import { isEqual } from '../../kube/json.ts';
import type { Store } from '../../store/store.ts';
import type { Pool } from '../pool.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { Lane, type LaneOptions } from './lane.ts';

/** Each lane holds a copy of the cluster's state. */
export const MOST_SCENARIOS = 32;

/** The scenarios of a running service. A new one gets a lane of its own, so that the others keep up while it replays. */
export class Lanes {
  all: readonly Lane[] = [];
  readonly #store: Store;
  readonly #open: (scenarios: readonly Scenario[], isSecondary: boolean) => Lane;
  readonly #changes = new PQueue({ concurrency: 1 });

  constructor(pool: Pool, store: Store, options: LaneOptions) {
    this.#store = store;
    this.#open = (scenarios, isSecondary) => new Lane(pool, store, scenarios, { ...options, isSecondary });
    this.#fill();
  }

  get isChanging(): boolean {
    return this.#changes.pending > 0;
  }

  wake(): void {
    for (const lane of this.all) lane.wake();
  }

  /** Adds or replaces a scenario. Resolves to whether its name was new. */
  put(scenario: Scenario): Promise<boolean> {
    return this.#changes.add(async () => {
      const known = this.#store.inputs.scenarios();
      const earlier = known.find(({ name }) => name === scenario.name);
      if (!earlier && known.length >= MOST_SCENARIOS) {
        throw new InputError(`a service runs at most ${MOST_SCENARIOS} scenarios; remove one first`);
      }
      const isSame = isEqual(earlier, JSON.parse(JSON.stringify(scenario)));
      if (!isSame) await this.#without(scenario.name, () => this.#store.putScenario(scenario));
      return !earlier;
    });
  }

  /** Resolves to whether there was such a scenario. */
  remove(name: string): Promise<boolean> {
    return this.#changes.add(() => this.#without(name, () => this.#store.removeScenario(name)));
  }

  /** Makes a change to the store that bears on every verdict. The scenarios then start again, in one lane. */
  restartAfter(change: () => void): Promise<void> {
    return this.#changes.add(async () => {
      await this.#stop(this.all);
      try {
        change();
      } finally {
        this.#fill();
      }
    });
  }

  close(): Promise<void> {
    return this.#changes.add(() => this.#stop(this.all));
  }

  /** Makes a change to the store while no lane writes for that scenario. */
  async #without<T>(name: string, change: () => T): Promise<T> {
    const lane = this.all.find(({ scenarios }) => scenarios.some((scenario) => scenario.name === name));
    await this.#stop(lane ? [lane] : []);
    const others = lane?.scenarios.filter((scenario) => scenario.name !== name) ?? [];
    if (lane && others.length > 0) this.all = [...this.all, this.#open(others, lane.isSecondary)];
    try {
      return change();
    } finally {
      // One lane must write what is true of the real cluster.
      if (this.all.every(({ isSecondary }) => isSecondary)) await this.#stop(this.all);
      this.#fill();
    }
  }

  async #stop(lanes: readonly Lane[]): Promise<void> {
    await Promise.all(lanes.map((lane) => lane.stop()));
    this.all = this.all.filter((lane) => !lanes.includes(lane));
  }

  /** Opens a lane for the stored scenarios that have none. */
  #fill(): void {
    const running = this.all.flatMap(({ scenarios }) => scenarios.map(({ name }) => name));
    const idle = this.#store.inputs.scenarios().filter(({ name }) => !running.includes(name));
    if (idle.length > 0) this.all = [...this.all, this.#open(idle, this.all.length > 0)];
  }
}
