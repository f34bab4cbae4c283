import { verdictLines } from '../../reports/verdicts.ts';

/** What a database holds, leaving out the wording that a later version may improve. */
export const contentsOf = (store) => ({
  clusters: store.history.clusters(),
  horizon: store.horizons.timeOf('default'),
  dumped: store.inputs.dump('default').length,
  server: store.inputs.server(),
  scenarios: store.inputs.scenarios().map(({ name }) => name),
  offset: store.feeds.offset({ topic: 'audit', partition: 0 }),
  deadLetters: store.feeds.deadLetters(0, 10),
  findings: store.queries
    .findings({})
    .map(({ json }) => {
      const { scenario, workload, plugin, status } = JSON.parse(json);
      return [scenario, workload, plugin, status].join(' ');
    })
    .sort(),
  verdicts: [...verdictLines(store, {})].map(({ time, scenario, name, verdict }) =>
    [time, scenario, name, verdict].join(' '),
  ),
});
