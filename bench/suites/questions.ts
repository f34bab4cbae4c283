import type { Report } from '../../reports/types.ts';
import { kubeWhatif, outputOf, type Suite } from '../bench.ts';

/** Optional, since at the default size it writes a log of 10 GB. Times include starting the command. */
export const questions: Suite = {
  name: 'questions',
  isOptional: true,
  async run(bench) {
    const db = await bench.database(10);
    const { coverage, namespaces, findings }: Report = JSON.parse(outputOf('report', '--db', db, '-o', 'json'));
    const [from, to] = [Date.parse(coverage.from ?? ''), Date.parse(coverage.to ?? '')];
    const lastTenth = new Date(to - (to - from) / 10).toISOString();
    const namespace = findings.at(-1)?.namespace ?? '';

    const ask = (...question: string[]) => kubeWhatif(...question, '--db', db);
    const times = bench.compare(`Questions to ${namespaces.length} namespaces with ${findings.length} findings`, {
      report: ask('report'),
      'report -o json': ask('report', '-o', 'json'),
      'report -n': ask('report', '-n', namespace),
      'report --since': ask('report', '--since', lastTenth),
      'verdicts -n --verdict deny': ask('verdicts', '-n', namespace, '--verdict', 'deny'),
      plan: ask('plan'),
      fix: ask('fix'),
    });
    for (const [question, { seconds }] of Object.entries(times)) bench.target(question, seconds, ' s', { atMost: 1 });
  },
};
