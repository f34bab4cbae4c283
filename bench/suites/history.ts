import { QUESTIONS } from '../../reports/history/index.ts';
import type { History } from '../../reports/history/types.ts';
import { kubeWhatif, outputOf, type Suite } from '../bench.ts';

/** Optional, since at the default size it writes a log of 10 GB. Times include starting the command. */
export const history: Suite = {
  name: 'history',
  isOptional: true,
  async run(bench) {
    const db = await bench.database(10);
    const { weakenings }: History = JSON.parse(outputOf('history', 'weakenings', '--db', db, '-o', 'json'));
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
