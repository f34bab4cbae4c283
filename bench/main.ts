import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { wholeNumber } from '../cli/options.ts';
import { Bench, fromRoot } from './bench.ts';
import { SUITES } from './suites.ts';

interface Flags {
  readonly size: number;
  readonly runs: number;
  readonly folder: string;
  readonly generator: string | false;
}

const known = SUITES.map(({ name }) => name);
const nearby = fromRoot('../shared/grow-log.mjs');
const program = new Command('npm run bench --')
  .argument('[suites...]', `any of ${known.join(', ')}`)
  .option('--size <mb>', 'the size of each log', wholeNumber, 1000)
  .option('--runs <count>', 'timed runs of each command', wholeNumber, 5)
  .option('--folder <path>', 'where logs are made and kept', fromRoot('.cache/bench'))
  .option('--generator <script>', 'makes the busy and settled logs', existsSync(nearby) && nearby)
  .option('--no-generator', 'grow them from the bundled example')
  .parse();
const { size, runs, folder, generator } = program.opts<Flags>();

const stray = program.args.find((name) => !known.includes(name));
if (stray) program.error(`There is no suite "${stray}". Choose from ${known.join(', ')}.`);
const suites = SUITES.filter(({ name, isOptional }) =>
  program.args.length > 0 ? program.args.includes(name) : !isOptional,
);
const needed = new Set(['time', ...suites.flatMap(({ needs = [] }) => needs)]);
const missing = [...needed].filter((name) => spawnSync('which', [name]).status !== 0);
if (missing.length > 0) program.error(`These suites need ${missing.join(', ')} on PATH.`);

const bench = new Bench({ sizeMb: size, runs, folder: resolve(folder), generator: generator || undefined });
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}. Medians of ${runs} runs.`);
console.log(`The busy and settled logs are grown ${generator ? 'by the given script' : 'from the bundled example'}.`);
for (const suite of suites) {
  console.log(`\n## ${suite.name}`);
  await suite.run(bench);
}
console.log(`\nTargets missed: ${bench.missed.length}.`);
