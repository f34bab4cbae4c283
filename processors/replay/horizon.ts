import { hash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import type { Micros } from '../../kube/types.ts';
import type { SavedSpace } from '../../store/horizons.ts';
import { REAL } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Space } from '../state/cluster-state.ts';
import { keepLedgersOf } from '../usage/ledger.ts';
import { isShared, type Share, shardOf } from './router.ts';
import type { Shard, ShardPlan } from './shard.ts';
import { keepSectionsOf } from './trial.ts';

/** Where replay starts once the history before it has expired. */
export interface Start {
  readonly time: Micros;
  readonly spaces: readonly SavedSpace[];
  /** The scenarios that have not changed since, and so go on from their own state. Others start from the real one. */
  readonly unchanged: readonly string[];
}

export const digestOf = (scenario: Scenario): string => hash('sha256', JSON.stringify(scenario));

export function startOf({ horizons }: Store, cluster: string, scenarios: readonly Scenario[]): Start | undefined {
  const horizon = horizons.get(cluster);
  if (!horizon) return undefined;
  const unchanged = scenarios.filter((scenario) => horizon.scenarios[scenario.name] === digestOf(scenario));
  return { time: horizon.time, spaces: horizons.spaces(cluster), unchanged: unchanged.map(({ name }) => name) };
}

/** Puts a new shard where it would be had it replayed all that has expired. */
export function startAt(shard: Shard, { index, count, needs }: ShardPlan, { time, spaces, unchanged }: Start): void {
  for (const { name, state } of spaces) {
    const isOwn = shardOf(name, count) === index;
    if (!isOwn && name !== '' && needs.params.length === 0) continue;
    const space: Space = deserialize(state);
    keepSectionsOf(space, unchanged);
    keepLedgersOf(space, [REAL, ...unchanged]);
    for (const resource of isOwn ? [] : [...space.tables.keys()]) {
      if (!isShared(resource, name, needs)) space.tables.delete(resource);
    }
    shard.player.state.spaces.set(name, space);
  }
  shard.advance([], time, time);
}

/** The spaces that a shard owns. */
export function spacesOf(shard: Shard, { index, count }: Share): SavedSpace[] {
  const { spaces } = shard.player.state;
  const saved: SavedSpace[] = [];
  for (const [name] of spaces.times()) {
    if (shardOf(name, count) === index) spaces.visit(name, (space) => saved.push({ name, state: serialize(space) }));
  }
  return saved;
}
