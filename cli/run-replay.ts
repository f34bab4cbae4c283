import type { Pool } from '../processors/pool.ts';
import { Replayer } from '../processors/replay/replayer.ts';
import type { Scenario } from '../processors/scenario/scenario.ts';
import type { Store } from '../store/store.ts';
import type { Progress } from './progress.ts';
import type { ReplayFlags } from './replay-options.ts';
import { paceOptimizer } from './tune-engine.ts';

/** Brings these scenarios up to date with the whole history. */
export async function runReplay(
  { pool, store, progress }: { pool: Pool; store: Store; progress: Progress },
  scenarios: readonly Scenario[],
  { webhook, keepsVerdicts }: Pick<ReplayFlags, 'webhook'> & { keepsVerdicts?: boolean },
): Promise<void> {
  const onProgress = (fraction: number) => {
    paceOptimizer(fraction < 0.5 ? 'eager' : 'patient');
    progress.show('replaying', fraction);
  };
  const replayer = new Replayer(pool, store, scenarios, { keepsVerdicts, endpoints: webhook, onProgress });
  try {
    await replayer.catchUp();
  } finally {
    paceOptimizer('usual');
    progress.clear();
    await replayer.close();
  }
}
