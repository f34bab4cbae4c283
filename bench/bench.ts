import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type LogOptions, logOf, type Shape } from './logs.ts';
import { type Contender, type Measurement, measure, median } from './measure.ts';

export interface Suite {
  readonly name: string;
  /** Programs that must be on PATH. */
  readonly needs?: readonly string[];
  /** Set when it runs only if asked for by name. */
  readonly isOptional?: boolean;
  run(bench: Bench): Promise<void>;
}

export interface Options extends LogOptions {
  readonly runs: number;
}

/** A path in the repository. */
export const fromRoot = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** The command line of the built product. */
export const kubeWhatif = (...args: string[]) => [process.execPath, fromRoot('dist/main.js'), ...args];

/** Runs the built product, untimed, and gives what it prints. */
export const outputOf = (...args: string[]): string =>
  execFileSync(process.execPath, kubeWhatif(...args).slice(1), { encoding: 'utf8', maxBuffer: 2 ** 30 });

export function removeDatabase(path: string): void {
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
}

/** What a suite works with. All that it prints is Markdown. */
export class Bench {
  readonly options: Options;
  readonly missed: string[] = [];
  readonly #databases = new Set<string>();

  constructor(options: Options) {
    this.options = options;
    mkdirSync(options.folder, { recursive: true });
  }

  /** The path of a log of this shape, made on first use. */
  log(shape: Shape, sizeMb = this.options.sizeMb): Promise<string> {
    return logOf(shape, { ...this.options, sizeMb });
  }

  /** The path of a database of the busy log at this many times its size. The suites of one run share it. */
  async database(times: number): Promise<string> {
    const sizeMb = Math.round(times * this.options.sizeMb);
    const path = this.file(`busy-${sizeMb}.db`);
    if (this.#databases.has(path)) return path;
    removeDatabase(path);
    outputOf('analyze', await this.log('busy', sizeMb), '--db', path);
    this.#databases.add(path);
    return path;
  }

  /** The path of a scratch file, written first if there is text for it. */
  file(name: string, text?: string): string {
    const path = join(this.options.folder, name);
    if (text !== undefined) writeFileSync(path, text);
    return path;
  }

  /** Builds a package of the Go module in bench/go, and gives the program's path. */
  goProgram(directory: string): string {
    const program = this.file(`go${directory.replace(/\W+/g, '-')}`);
    execFileSync('go', ['build', '-o', program, directory], { cwd: fromRoot('bench/go'), stdio: 'inherit' });
    return program;
  }

  /** Times the contenders in turns, so that a busy spell hits them alike. A first, untimed turn warms the caches. */
  compare<Name extends string>(title: string, contenders: Record<Name, Contender>): Record<Name, Measurement> {
    const entries = Object.entries<Contender>(contenders);
    const turn = () => entries.map(([, contender]) => measure(contender));
    const [, ...turns] = Array.from({ length: this.options.runs + 1 }, turn);
    console.log(
      `\n### ${title}\n\n| | Median, s | Range, s | CPU, s | Peak RSS, MB |\n| --- | --: | --: | --: | --: |`,
    );
    const results = entries.map(([name], index) => {
      const all = (field: keyof Measurement) => turns.map((measurements) => measurements[index]?.[field] ?? Number.NaN);
      const result = {
        seconds: median(all('seconds')),
        cpuSeconds: median(all('cpuSeconds')),
        peakMb: Math.max(...all('peakMb')),
      };
      const range = `${Math.min(...all('seconds')).toFixed(2)}-${Math.max(...all('seconds')).toFixed(2)}`;
      const cells = [name, result.seconds.toFixed(2), range, result.cpuSeconds.toFixed(2), result.peakMb.toFixed(0)];
      console.log(`| ${cells.join(' | ')} |`);
      return [name, result];
    });
    console.log();
    return Object.fromEntries(results);
  }

  /** Prints a figure, and whether it is within its bound if it has one. */
  target(label: string, value: number, unit: string, bound: { atLeast?: number; atMost?: number } = {}): void {
    const { atLeast, atMost } = bound;
    const figure = `${label}: **${Number(value.toPrecision(3))}${unit}**`;
    const wanted = atLeast === undefined ? atMost !== undefined && `at most ${atMost}` : `at least ${atLeast}`;
    const isMet = value >= (atLeast ?? value) && value <= (atMost ?? value);
    if (!isMet) this.missed.push(figure);
    console.log(wanted ? `- ${figure} (${wanted}${unit}: ${isMet ? 'met' : 'MISSED'})` : `- ${figure}`);
  }
}
