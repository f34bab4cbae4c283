// Bundles the executable. A few chunks load several times faster than hundreds of modules, in every worker.
import { copyFileSync, existsSync, rmSync } from 'node:fs';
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

// One classic script, so that the same bytes run from the service and inside an HTML file.
await build({
  entryPoints: ['web/main.tsx', 'web/styles/index.css'].map((file) => ({ in: file, out: 'app' })),
  outdir: 'dist/web',
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2023',
  loader: { '.svg': 'dataurl' },
});
for (const file of ['index.html', 'icon.svg']) copyFileSync(`web/${file}`, `dist/web/${file}`);
