import type { Command } from 'commander';
import { Pool } from '../../processors/pool.ts';
import { readDump } from '../../processors/state/dump.ts';
import { Store } from '../../store/store.ts';
import { type AnswerOptions, addAnswerOptions, printAnswer } from '../answer.ts';
import { databaseOption, filterOf } from '../options.ts';
import { Progress } from '../progress.ts';
import { addDump, addReplayOptions, loadScenarios, type ReplayFlags, serverOf } from '../replay-options.ts';
import { runReplay } from '../run-replay.ts';

interface Options extends ReplayFlags, AnswerOptions {
  readonly db: string;
}

export function define(command: Command): void {
  addAnswerOptions(addReplayOptions(command.addOption(databaseOption()))).action(replay);
}

async function replay(options: Options): Promise<void> {
  const pool = new Pool(options.workers);
  pool.warmUp();
  let store: Store | undefined;
  try {
    const given = loadScenarios(options.scenario ?? []);
    const filter = filterOf(options, options.scenario && given.map(({ name }) => name));
    const server = serverOf(options);
    const dump = readDump(options.state ?? []);
    store = new Store({ mode: 'update', path: options.db });
    addDump(store, dump, options.clusterName ?? options.cluster);
    store.inputs.describeServer(server);
    for (const scenario of given) store.putScenario(scenario);
    // News of the real cluster bears on every scenario.
    const isNews = dump.length > 0 || Object.values(server).some((value) => value !== undefined);
    const scenarios = isNews || given.length === 0 ? store.inputs.scenarios() : given;
    await runReplay({ pool, store, progress: new Progress() }, scenarios, options);
    await printAnswer(store, filter, options);
  } finally {
    store?.close();
    await pool.close();
  }
}
