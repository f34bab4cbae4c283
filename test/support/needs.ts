import { spawnSync } from 'node:child_process';

/**
 * Whether these programs are on PATH, for `describe.skipIf(!has(...))`.
 * A missing one is announced, and in CI it is a failure, so that a skipped test is never taken for a pass.
 */
export function has(...programs) {
  const missing = programs.filter((program) => spawnSync('sh', ['-c', 'command -v "$0"', program]).status !== 0);
  if (missing.length === 0) return true;
  const message = `these tests need ${missing.join(', ')} on PATH`;
  if (process.env.CI === 'true') throw new Error(message);
  process.stderr.write(`\n*** SKIPPED: ${message} ***\n\n`);
  return false;
}
