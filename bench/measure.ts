import { spawnSync } from 'node:child_process';

/** A command line, or one with a step that runs before each timing and is not timed. */
export type Contender = readonly string[] | { readonly command: readonly string[]; readonly before: () => void };

export interface Measurement {
  readonly seconds: number;
  /** User and system time together. */
  readonly cpuSeconds: number;
  readonly peakMb: number;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** Runs a command once under GNU time, with its output thrown away. A failure is never a timing. */
export function measure(contender: Contender): Measurement {
  if ('before' in contender) contender.before();
  const command = 'command' in contender ? contender.command : contender;
  const start = performance.now();
  const { status, stderr, error } = spawnSync('time', ['-f', '\n%U %S %M', ...command], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${error?.message ?? stderr}`);
  const [user = 0, system = 0, kilobytes = 0] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { seconds, cpuSeconds: user + system, peakMb: kilobytes / 1024 };
}
