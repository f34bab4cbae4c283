import { setFlagsFromString } from 'node:v8';

/**
 * Each worker compiles the same code for itself, and replay spreads its time over hundreds of functions. In a run of
 * seconds V8's optimizer would take a quarter of the CPU, mostly for functions that never pay it back.
 */
export function tuneEngine(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  // Later versions have a cheap middle tier, and not these flags.
  if (!process.versions.node.startsWith('20.')) return;
  setFlagsFromString('--ticks-before-optimization=20');
  setFlagsFromString('--max-bytecode-size-for-early-opt=0');
}
