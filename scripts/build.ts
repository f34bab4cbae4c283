// Bundles the executable. A few chunks load several times faster than hundreds of modules, in every worker.
import { existsSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const entries = {
  main: 'cli/main.ts',
  worker: 'processors/worker.ts',
  engine: 'api/engine-thread.ts',
  query: 'api/query-thread.ts',
};

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: Object.entries(entries).flatMap(([out, file]) => (existsSync(file) ? [{ in: file, out }] : [])),
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
});
