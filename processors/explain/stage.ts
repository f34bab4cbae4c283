import { openIndex } from '../../ingest/block.ts';
import { resourceId } from '../../kube/resources.ts';
import type { Micros, ResourceId } from '../../kube/types.ts';
import type { SavedSpace } from '../../store/horizons.ts';
import type { Store } from '../../store/store.ts';
import { type Start, startAt, startOf } from '../replay/horizon.ts';
import { type Needs, NO_NEEDS } from '../replay/needs.ts';
import type { Player } from '../replay/player.ts';
import { type Premises, premisesOf } from '../replay/premises.ts';
import { isShared } from '../replay/router.ts';
import { Shard, type ShardPlan } from '../replay/shard.ts';
import type { Row } from '../replay/timeline.ts';
import { type Scenario, setsOnlyLevels } from '../scenario/scenario.ts';

const BLOCKS_PER_STEP = 16;

interface Contents {
  readonly id: number;
  readonly from: Micros;
  readonly hasNamespace: boolean;
  readonly resources: ReadonlySet<ResourceId>;
}

/**
 * Brings back the state that one request met, by replaying its namespace alone. Cluster-scoped writes are spread over
 * the whole history, so they are read only for the resources that turn out to be looked up. It writes and calls nothing.
 */
export class Stage {
  readonly #store: Store;
  readonly #row: Row;
  readonly #scenarios: readonly Scenario[];
  readonly #premises: Premises;
  readonly #start: Start | undefined;
  readonly #blocks: readonly Contents[];
  readonly #shared = new Set<ResourceId>();
  #needs: Needs;

  constructor(store: Store, cluster: string, row: Row, scenarios: readonly Scenario[]) {
    this.#store = store;
    this.#row = row;
    this.#scenarios = scenarios;
    this.#needs = { ...NO_NEEDS, everyResource: !scenarios.every(setsOnlyLevels) };
    this.#premises = premisesOf(store, cluster);
    this.#start = startOf(store, cluster, scenarios);
    const dumpedAt = this.#premises.dump.reduce((latest, object) => Math.max(latest, object.dumpedAt), 0);
    const spans = store.history.spans(cluster, 0).filter(({ from }) => from <= Math.max(row.time, dumpedAt));
    this.#blocks = spans.map(({ id, from }) => {
      const { namespaces, targets } = openIndex(store.history.index(id));
      return {
        id,
        from,
        hasNamespace: namespaces.includes(row.namespace),
        resources: new Set(targets.map(resourceId)),
      };
    });
    if (!row.namespace) this.#shared.add(resourceId(row.target));
    // Writes between the request and a newer dump show objects that were there all along.
    if (row.namespace && dumpedAt > row.time) this.#playUntil(dumpedAt + 1);
  }

  /** Has the next `play` keep these cluster-scoped resources too. Returns whether the history has more to say then. */
  include(resources: Iterable<ResourceId>): boolean {
    const fresh = [...resources].filter((resource) => resource !== 'namespaces' && !this.#shared.has(resource));
    for (const resource of fresh) this.#shared.add(resource);
    return this.#blocks.some((block) => block.from <= this.#row.time && fresh.some((it) => block.resources.has(it)));
  }

  /** The replay, stopped just before the request. */
  play(): Player {
    return this.#playUntil(this.#row.time);
  }

  #playUntil(until: Micros): Player {
    for (;;) {
      const shard = this.#open();
      const needs = this.#feed(shard, until);
      if (!needs) return shard.player;
      this.#needs = needs;
    }
  }

  #open(): Shard {
    const [own, needs, shared, start] = [this.#row.namespace, this.#needs, this.#shared, this.#start];
    const plan: ShardPlan = {
      ...this.#premises,
      ...{ index: 0, count: 1, scenarios: this.#scenarios, needs, keepsVerdicts: true, keepsHistory: true },
      dump: this.#premises.dump.filter((it) => it.namespace === own || isShared(it.resource, it.namespace, needs)),
      only(namespace, target) {
        if (namespace && namespace === own) return true;
        const resource = resourceId(target);
        return needs.params.includes(resource) || (!namespace && shared.has(resource));
      },
    };
    const shard = new Shard(plan);
    const isNeeded = ({ name }: SavedSpace) => name === own || name === '' || needs.params.length > 0;
    if (start) startAt(shard, plan, { ...start, spaces: start.spaces.filter(isNeeded) });
    return shard;
  }

  /** Returns the needs that stopped it, if any. */
  #feed(shard: Shard, until: Micros): Needs | undefined {
    const { history } = this.#store;
    const wanted = [...this.#shared, ...this.#needs.params];
    const blocks = this.#blocks.filter(
      ({ from, hasNamespace, resources }) =>
        from < until && ((hasNamespace && this.#row.namespace) || wanted.some((resource) => resources.has(resource))),
    );
    for (let n = 0; n === 0 || n < blocks.length; n += BLOCKS_PER_STEP) {
      const step = blocks.slice(n, n + BLOCKS_PER_STEP);
      const read = step.map(({ id }) => ({ index: history.index(id), payload: history.payload(id) }));
      const { needs } = shard.advance(
        read,
        Math.max(blocks[n + BLOCKS_PER_STEP]?.from ?? until, this.#start?.time ?? 0),
        Number.POSITIVE_INFINITY,
      );
      if (needs) return needs;
    }
    return undefined;
  }
}
