// Bundles the executable. A few chunks load several times faster than hundreds of modules.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import { tuneEngine } from '../cli/tune-engine.ts';
import manifest from '../package.json' with { type: 'json' };
import { BYTECODE_FILE } from '../processors/bytecode-file.ts';

/** Dependencies stay in node_modules. TypeBox is built in instead, since loading its hundreds of files takes 150 ms. */
const external = Object.keys(manifest.dependencies);
const FOR_NODE = { bundle: true, platform: 'node', target: 'node20', external } as const;
const BUILT_IN = ['preact', 'typebox'];

rmSync('dist', { recursive: true, force: true });
await build({
  ...FOR_NODE,
  entryPoints: {
    main: 'cli/main.ts',
    worker: 'processors/launch-worker.ts',
    engine: 'api/engine-thread.ts',
    query: 'api/query-thread.ts',
  },
  outdir: 'dist',
  splitting: true,
  format: 'esm',
});

// What processors/launch-worker.ts runs. V8 saves bytecode only of a script, and takes it only under the same flags.
await build({
  ...FOR_NODE,
  entryPoints: ['processors/worker.ts'],
  outfile: 'dist/worker.bundle.js',
  format: 'cjs',
  banner: { js: '(function (require, launcherUrl) {' },
  footer: { js: '})' },
  define: { 'import.meta.url': 'launcherUrl' },
});
tuneEngine();
setFlagsFromString('--no-lazy');
const worker = new Script(readFileSync('dist/worker.bundle.js', 'utf8'), { filename: 'worker.bundle.js' });
setFlagsFromString('--lazy');
writeFileSync(`dist/${BYTECODE_FILE}`, worker.createCachedData());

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

const notices = BUILT_IN.map((name) => {
  const file = readdirSync(`node_modules/${name}`).find((one) => /^license$/i.test(one));
  return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
});
writeFileSync('dist/THIRD-PARTY-LICENSES', notices.join('\n\n'));
