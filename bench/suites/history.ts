import { execFileSync } from 'node:child_process';
import { QUESTIONS } from '../../reports/history/index.ts';
import type { History } from '../../reports/history/types.ts';
import { kubeWhatif, removeDatabase, type Suite } from '../bench.ts';

function output(...args: string[]): string {
  const [node = '', ...rest] = kubeWhatif(...args);
  return execFileSync(node, rest, { encoding: 'utf8', maxBuffer: 2 ** 30 });
}

/** Optional, since at the default size it writes a log of 10 GB. Times include starting the command. */
export const history: Suite = {
  name: 'history',
  isOptional: true,
  async run(bench) {
    const db = bench.file('history.db');
    removeDatabase(db);
    output('analyze', await bench.log('busy', 10 * bench.options.sizeMb), '--db', db);
    const { weakenings }: History = JSON.parse(output('history', 'weakenings', '--db', db, '-o', 'json'));
    const latest = weakenings?.[0]?.admitted[0];
    if (!latest?.id) throw new Error('the log has no weakening that let a pod in');

    const ask = (...args: string[]) => kubeWhatif(...args, '--db', db);
    const times = bench.compare('Questions to ten times the busy log', {
      ...Object.fromEntries(QUESTIONS.map((question) => [`history ${question}`, ask('history', question)])),
      'history --at': ask('history', 'running', '--at', latest.from),
      compare: ask('compare', 'baseline', 'restricted'),
      explain: ask('explain', latest.id),
    });
    for (const [question, { seconds }] of Object.entries(times)) bench.target(question, seconds, ' s', { atMost: 1 });
  },
};
