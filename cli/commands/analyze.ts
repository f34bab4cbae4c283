import type { Command } from 'commander';
import { InputError } from '../../kube/input-error.ts';
import { Pool } from '../../processors/pool.ts';
import { DEFAULT_SCENARIOS, setsOnlyLevels } from '../../processors/scenario/scenario.ts';
import { readDump } from '../../processors/state/dump.ts';
import { Store } from '../../store/store.ts';
import { type AnswerOptions, addAnswerOptions, needsVerdicts, printAnswer } from '../answer.ts';
import { filterOf } from '../options.ts';
import { Progress } from '../progress.ts';
import { readLogs } from '../read-logs.ts';
import {
  addDump,
  addReplayOptions,
  DEFAULT_CLUSTER,
  loadScenarios,
  type ReplayFlags,
  serverOf,
} from '../replay-options.ts';
import { runReplay } from '../run-replay.ts';

interface Options extends ReplayFlags, AnswerOptions {
  readonly db?: string;
}

export function define(command: Command): void {
  command
    .argument('[paths...]', 'audit logs: files, folders, or - for standard input')
    .option('--db <file>', 'also keep the history in this database, adding to what is there');
  addAnswerOptions(addReplayOptions(command)).action(analyze);
}

async function analyze(paths: string[], options: Options): Promise<void> {
  if (paths.length === 0 && !options.state) {
    throw new InputError('give an audit log, - for standard input, or --state alone to judge what runs now');
  }
  const pool = new Pool(options.workers);
  pool.warmUp();
  let store: Store | undefined;
  try {
    // All that the user wrote is checked before a log is read.
    const scenarios = loadScenarios(options.scenario ?? DEFAULT_SCENARIOS);
    const filter = filterOf(
      options,
      scenarios.map(({ name }) => name),
    );
    const server = serverOf(options);
    const dump = readDump(options.state ?? []);
    // The HTML file carries fixes, the timeline and quota use.
    const keepsHistory = options.output === 'html';
    store = new Store(
      options.db === undefined ? { mode: 'scratch', keepsHistory } : { mode: 'write', path: options.db },
    );
    const run = { pool, store, progress: new Progress() };

    const keep = options.db
      ? 'history'
      : scenarios.every(setsOnlyLevels) && !keepsHistory
        ? 'lines-without-noise-bodies'
        : 'lines';
    if (paths.length > 0) await readLogs(run, paths, { cluster: options.clusterName ?? DEFAULT_CLUSTER, keep });
    addDump(
      store,
      dump,
      options.clusterName ?? options.cluster,
      paths.length === 0 && options.clusterName !== undefined,
    );
    store.inputs.describeServer(server);
    for (const scenario of scenarios) store.putScenario(scenario);
    // More history bears on the scenarios that the database already had, too.
    const keepsVerdicts = options.db !== undefined || needsVerdicts(options);
    await runReplay(run, store.inputs.scenarios(), { ...options, keepsVerdicts });
    void pool.close();
    await printAnswer(store, filter, options);
  } finally {
    store?.close();
    await pool.close();
  }
}
