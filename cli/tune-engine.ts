import { setFlagsFromString } from 'node:v8';

/** Every worker has a heap of its own, and together they already use every core. */
const COLLECTOR = [
  '--no-parallel-scavenge',
  '--min-semi-space-size=16',
  '--max-semi-space-size=16',
  '--no-allocation-site-pretenuring',
];

/** A command that soon ends puts off collecting, also on the main thread, whose heap starts small. A service cannot. */
const HEAP = {
  command: ['--initial-old-space-size=128', '--semi-space-growth-factor=16'],
  service: ['--initial-old-space-size=48'],
};

/** The optimizer's passes that take longer than they save. */
const PASSES = [
  'cf-optimization',
  'escape',
  'inline-array-builtins',
  'load-elimination',
  'loop-peeling',
  'loop-rotation',
  'loop-variable',
  'move-optimization',
  'splitting',
  'store-elimination',
];

/** How long Node 20 lets a function run before it optimizes it. */
const TICKS = { eager: 2, usual: 5, patient: 60 };
const ticksFlag = (pace: keyof typeof TICKS) => `--ticks-before-optimization=${TICKS[pace]}`;

/** Node 20 has no middle tier, so its optimizer is made into one. It runs in the worker, as no core is spare. */
const OPTIMIZER_OF_20 = [
  ticksFlag('usual'),
  '--max-bytecode-size-for-early-opt=0',
  '--max-inlined-bytecode-size-cumulative=0',
  '--max-inlined-bytecode-size-small=60',
  '--no-concurrent-recompilation',
  '--no-use-osr',
  ...PASSES.map((pass) => `--no-turbo-${pass}`),
];
const OPTIMIZER = ['--invocation-count-for-turbofan=100000'];

const IS_NODE_20 = process.versions.node.startsWith('20.');

/**
 * Each worker compiles the same code for itself, and replay spreads its time over hundreds of functions. In a run of
 * seconds V8's optimizer would take a quarter of the CPU, mostly for functions that never pay it back.
 * Not every flag may change once code has run: `--no-regexp-tier-up` makes V8 crash on a pattern that it has met before.
 */
export function tuneEngine(use: keyof typeof HEAP): void {
  const optimizer = IS_NODE_20 ? OPTIMIZER_OF_20 : OPTIMIZER;
  for (const flag of [...COLLECTOR, ...HEAP[use], ...optimizer]) setFlagsFromString(flag);
}

/** Compiling pays while much work lies ahead. Only at the usual pace can a new thread use saved bytecode. */
export function paceOptimizer(pace: keyof typeof TICKS): void {
  if (IS_NODE_20) setFlagsFromString(ticksFlag(pace));
}
