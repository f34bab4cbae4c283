import { kubeWhatif, type Suite } from '../bench.ts';

/** Optional, since at the default size it writes a log of 10 GB. */
export const scale: Suite = {
  name: 'scale',
  isOptional: true,
  async run(bench) {
    const { once, tenfold } = bench.compare('Ten times the busy log', {
      once: kubeWhatif('analyze', await bench.log('busy')),
      tenfold: kubeWhatif('analyze', await bench.log('busy', 10 * bench.options.sizeMb)),
    });
    bench.target('Time', tenfold.seconds / once.seconds, 'x', { atMost: 11 });
    bench.target('Peak memory', tenfold.peakMb, ' MB', { atMost: 1536 });
  },
};
