import { openIndex } from '../../ingest/block.ts';
import type { Batch } from '../../ingest/types.ts';
import { formatTime } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { Store } from '../../store/store.ts';
import { digestOf } from '../replay/horizon.ts';
import { type Needs, NO_NEEDS } from '../replay/needs.ts';
import { beginningOf, premisesOf } from '../replay/premises.ts';
import { type Setting, Shards } from '../replay/shards.ts';

/**
 * Deletes a cluster's requests and verdicts from before a time, and keeps the state that they led to.
 * Returns false, having changed nothing, if there were none or if another came in meanwhile.
 */
export async function expire(setting: Setting, time: Micros): Promise<boolean> {
  const { store, cluster, scenarios } = setting;
  const { history, horizons, results } = store;
  const [from, lastBlock, logStart] = [horizons.timeOf(cluster), history.lastBlockId(), beginningOf(store, cluster)];
  const spans = history.spans(cluster, from, time);
  if (time <= from || spans.length === 0 || scenarios.length === 0) return false;

  const premises = premisesOf(store, cluster);
  const shards = new Shards({ ...setting, keepsVerdicts: false });
  try {
    // A scenario that is added later may read anything.
    let needs: Needs | undefined = { ...NO_NEEDS, everyResource: true, managedFields: true };
    while (needs) {
      await shards.open(premises, needs);
      needs = await shards.play({ spans, from, until: time, emitFrom: time });
    }
    const spaces = await shards.spaces();
    if ((history.earliestAfter(cluster, lastBlock) ?? time) < time) return false;
    const digests = Object.fromEntries(scenarios.map((scenario) => [scenario.name, digestOf(scenario)]));
    store.db.transaction(() => {
      horizons.advance(cluster, { time, logStart, scenarios: digests }, spaces);
      results.expire(cluster, time);
    });
    return true;
  } finally {
    await shards.close();
  }
}

export const TOO_OLD = 'older than the history that --retention has left';

/** A write that turns up after its time has expired can no longer be judged, so it is counted as unreadable. */
export function withoutExpired(batch: Batch, { horizons }: Store): Batch {
  const tooOld = batch.blocks.flatMap(({ cluster, from, index }) => {
    const horizon = horizons.timeOf(cluster);
    if (from >= horizon) return [];
    const count = openIndex(index).times.filter((time) => time < horizon).length;
    return [{ reason: TOO_OLD, count, places: [`${cluster} at ${formatTime(from)}`] }];
  });
  const blocks = batch.blocks.filter(({ cluster, to }) => to >= horizons.timeOf(cluster));
  return { ...batch, blocks, unreadable: [...batch.unreadable, ...tooOld] };
}
