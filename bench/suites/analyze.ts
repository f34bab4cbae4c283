import { statSync } from 'node:fs';
import { type Bench, fromRoot, kubeWhatif, removeDatabase, type Suite } from '../bench.ts';
import { PEER_PROGRAMS, peersOn } from '../peers.ts';
import { policyScenario } from '../policies.ts';

const TEN_SCENARIOS = ['baseline', 'restricted'].flatMap((level) =>
  [24, 27, 30, 32, 34].map((minor) => `--scenario=${level}:v1.${minor}`),
);

/** The main job and each of its variants, beside the peers. */
export const analyze: Suite = {
  name: 'analyze',
  needs: PEER_PROGRAMS,
  async run(bench) {
    for (const shape of ['busy', 'settled'] as const) runOn(await bench.log(shape), shape, bench);
  },
};

function runOn(log: string, shape: string, bench: Bench): void {
  const database = bench.file('history.db');
  const forget = () => removeDatabase(database);
  const command = (...args: string[]) => kubeWhatif('analyze', log, ...args);
  let databaseBytes = 0;
  const logBytes = statSync(log).size;

  const results = bench.compare(`The ${shape} log, ${Math.round(logBytes / 1e6)} MB`, {
    ...peersOn(log, bench),
    analyze: command(),
    'analyze --db': { command: command('--db', database), before: forget },
    'replay, a new scenario': {
      command: kubeWhatif('replay', '--db', database, '--scenario=restricted:v1.30'),
      before: () => {
        databaseBytes = statSync(database).size;
      },
    },
    'one scenario': command('--scenario=restricted'),
    'ten scenarios': command(...TEN_SCENARIOS),
    'one worker': command('--workers=1'),
    'two workers': command('--workers=2'),
    'a quota and a LimitRange': command('--scenario', fromRoot('bench/quota.yaml')),
    '20 policies': command('--scenario', bench.file('policies.json', policyScenario())),
  });
  forget();

  type Name = keyof typeof results;
  const ratio = (slower: Name, faster: Name) => results[slower].seconds / results[faster].seconds;
  bench.target('analyze, speed against Go', ratio('Go', 'analyze'), 'x', { atLeast: 4 });
  bench.target('analyze, time against DuckDB', ratio('analyze', 'DuckDB'), 'x', { atMost: 2 });
  bench.target('analyze, peak memory', results.analyze.peakMb, ' MB', { atMost: 512 });
  bench.target('analyze --db, speed against Go', ratio('Go', 'analyze --db'), 'x', { atLeast: 2 });
  bench.target('The database against the log', (100 * databaseBytes) / logBytes, '%', { atMost: 8 });
  bench.target('replay, speed against analyze', ratio('analyze', 'replay, a new scenario'), 'x', { atLeast: 1 });
  bench.target('Ten scenarios, time against one', ratio('ten scenarios', 'one scenario'), 'x', { atMost: 2 });
  bench.target('Two workers, speed against one', ratio('one worker', 'two workers'), 'x', { atLeast: 1.6 });
  bench.target('Quota, time against Pod Security', ratio('a quota and a LimitRange', 'analyze'), 'x', { atMost: 2 });
  bench.target('Policies, time against Pod Security', ratio('20 policies', 'analyze'), 'x', { atMost: 2 });
}
