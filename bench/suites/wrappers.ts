import { createReadStream, existsSync, renameSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { kubeWhatif, type Suite } from '../bench.ts';
import { PLATFORMS } from '../wrap.ts';

const LINES_AT_A_TIME = 50;

/** The busy log as the managed platforms deliver it. Each differs in size, so they are compared by the byte. */
export const wrappers: Suite = {
  name: 'wrappers',
  async run(bench) {
    const log = await bench.log('busy');
    for (const [platform, wrap] of Object.entries(PLATFORMS)) {
      const path = log.replace(/\.jsonl$/, `-${platform.toLowerCase()}.json`);
      if (!existsSync(path)) {
        await writeFile(`${path}.partial`, rewrite(log, wrap));
        renameSync(`${path}.partial`, path);
      }
      const { native, wrapped } = bench.compare(platform, {
        native: kubeWhatif('analyze', log),
        wrapped: kubeWhatif('analyze', path),
      });
      const ratio = wrapped.seconds / statSync(path).size / (native.seconds / statSync(log).size);
      bench.target(`${platform}: time for each byte against native`, ratio, 'x', { atMost: 3 });
      bench.target(`${platform}: peak memory`, wrapped.peakMb, ' MB', { atMost: 512 });
    }
  },
};

async function* rewrite(log: string, wrap: (lines: string[]) => string): AsyncGenerator<string> {
  const lines: string[] = [];
  for await (const line of createInterface(createReadStream(log))) {
    if (lines.push(line) === LINES_AT_A_TIME) yield wrap(lines.splice(0));
  }
  yield wrap(lines);
}
