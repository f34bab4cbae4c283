import { openIndex } from '../ingest/block.ts';
import { type Scenario, setsOnlyLevels } from '../processors/scenario/scenario.ts';
import type { Store } from '../store/store.ts';
import type { ScenarioReport } from './types.ts';

/** Past this many blocks, it is not worth asking which namespaces they concern. */
const MOST_BLOCKS_READ = 64;

/** The part of one cluster's history that a scenario's findings do not cover yet. */
export interface Backlog {
  readonly replay: ScenarioReport['replay'];
  concerns(namespace: string): boolean;
}

const everywhere = (replay: Backlog['replay']): Backlog => ({ replay, concerns: () => true });

/** A live service is always a few writes behind, so only the namespaces of those writes are held back. */
export function backlogOf({ history, results }: Store, scenario: Scenario, cluster: string): Backlog {
  const progress = results.progress().find((row) => row.scenario === scenario.name && row.cluster === cluster);
  if (!progress || progress.concluded === null) return everywhere('unfinished');
  const { lastBlock } = progress;
  const judged = Math.min(progress.until, progress.concluded);
  if (judged === 0) return everywhere('unfinished');
  const blocks = history
    .spans(cluster, Math.min(judged, history.earliestAfter(cluster, lastBlock) ?? judged))
    .filter(({ id, to }) => id > lastBlock || to >= judged);
  if (blocks.length > MOST_BLOCKS_READ) return everywhere('behind');

  const readsNoise = !setsOnlyLevels(scenario);
  const waiting = new Set<string | undefined>();
  for (const { id } of blocks) {
    const { times, noise, namespaces, namespaceAt } = openIndex(history.index(id));
    for (const [row, time] of times.entries()) {
      if ((id > lastBlock || time >= judged) && (readsNoise || !noise[row]))
        waiting.add(namespaces[namespaceAt[row] ?? 0]);
    }
  }
  return { replay: waiting.size > 0 ? 'behind' : 'complete', concerns: (namespace) => waiting.has(namespace) };
}
