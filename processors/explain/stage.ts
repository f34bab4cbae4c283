import { DEFAULT_FLAGS } from '../../admission/chain.ts';
import { openIndex } from '../../ingest/block.ts';
import { resourceId } from '../../kube/resources.ts';
import type { Micros, ResourceId } from '../../kube/types.ts';
import type { DumpedObject } from '../../store/inputs.ts';
import type { Store } from '../../store/store.ts';
import { type Needs, NO_NEEDS } from '../replay/needs.ts';
import type { Player } from '../replay/player.ts';
import { isShared } from '../replay/router.ts';
import { minorOf } from '../replay/session.ts';
import { Shard } from '../replay/shard.ts';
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
  readonly #cluster: string;
  readonly #row: Row;
  readonly #scenarios: readonly Scenario[];
  readonly #dump: readonly DumpedObject[];
  readonly #dumpedAt: Micros;
  readonly #blocks: readonly Contents[];
  readonly #shared = new Set<ResourceId>();
  #needs: Needs;

  constructor(store: Store, cluster: string, row: Row, scenarios: readonly Scenario[]) {
    this.#store = store;
    this.#cluster = cluster;
    this.#row = row;
    this.#scenarios = scenarios;
    this.#needs = { ...NO_NEEDS, everyResource: !scenarios.every(setsOnlyLevels) };
    this.#dump = store.inputs.dump(cluster);
    this.#dumpedAt = this.#dump.reduce((latest, { dumpedAt }) => Math.max(latest, dumpedAt), 0);
    const spans = store.history.spans(cluster, 0).filter(({ from }) => from <= Math.max(row.time, this.#dumpedAt));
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
    if (row.namespace && this.#dumpedAt > row.time) this.#playUntil(this.#dumpedAt + 1);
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
    const { history, inputs } = this.#store;
    const [own, needs, shared] = [this.#row.namespace, this.#needs, this.#shared];
    return new Shard({
      ...{ index: 0, count: 1, scenarios: this.#scenarios, needs, keepsVerdicts: true, keepsHistory: true },
      minor: minorOf(this.#store, this.#cluster).minor,
      flags: { ...DEFAULT_FLAGS, ...inputs.server() },
      logStart: history.clusters().find(({ name }) => name === this.#cluster)?.from ?? 0,
      dumped: [...new Set(this.#dump.map(({ resource }) => resource))],
      dump: this.#dump.filter(({ resource, namespace }) => namespace === own || isShared(resource, namespace, needs)),
      only(namespace, target) {
        if (namespace && namespace === own) return true;
        const resource = resourceId(target);
        return needs.params.includes(resource) || (!namespace && shared.has(resource));
      },
    });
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
      const { needs } = shard.advance(read, blocks[n + BLOCKS_PER_STEP]?.from ?? until, Number.POSITIVE_INFINITY);
      if (needs) return needs;
    }
    return undefined;
  }
}
