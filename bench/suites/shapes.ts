import { kubeWhatif, type Suite } from '../bench.ts';
import { PEER_PROGRAMS, peersOn } from '../peers.ts';

/** Logs that defeat a shortcut: nothing to split by namespace, and no two pods alike. */
export const shapes: Suite = {
  name: 'shapes',
  needs: PEER_PROGRAMS,
  async run(bench) {
    for (const shape of ['one-namespace', 'distinct-pods'] as const) {
      const log = await bench.log(shape);
      const { Go, DuckDB, analyze } = bench.compare(`The ${shape} log`, {
        ...peersOn(log, bench),
        analyze: kubeWhatif('analyze', log),
      });
      bench.target('Speed against Go', Go.seconds / analyze.seconds, 'x');
      bench.target('Time against DuckDB', analyze.seconds / DuckDB.seconds, 'x');
      bench.target('Peak memory', analyze.peakMb, ' MB', { atMost: 512 });
    }
  },
};
