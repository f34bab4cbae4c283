import { kubeWhatif, type Suite } from '../bench.ts';

const GUNZIP = `const gunzip = require('node:zlib').createGunzip({ chunkSize: 1 << 20 });
  require('node:fs').createReadStream(process.argv[1], { highWaterMark: 1 << 20 }).pipe(gunzip).resume()`;

export const gzip: Suite = {
  name: 'gzip',
  async run(bench) {
    const compressed = await bench.log('gzip');
    const one = bench.compare('One gzip file', {
      plain: kubeWhatif('analyze', await bench.log('busy')),
      gzip: kubeWhatif('analyze', compressed),
      'gunzip alone': [process.execPath, '-e', GUNZIP, compressed],
    });
    const beyondGunzip = one.gzip.seconds - one['gunzip alone'].seconds;
    bench.target('Time against plain, leaving out gunzip', beyondGunzip / one.plain.seconds, 'x', { atMost: 3 });

    const many = bench.compare('Up to 100 small gzip files', {
      plain: kubeWhatif('analyze', await bench.log('example')),
      gzip: kubeWhatif('analyze', await bench.log('small-gzip-files')),
    });
    bench.target('Time against one plain file, gunzip included', many.gzip.seconds / many.plain.seconds, 'x');
  },
};
