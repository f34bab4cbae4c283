// Bundles the executable: a launcher, and a script for each kind of thread. One loads far faster than many modules.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';
import { bytecodeFile } from '../cli/bytecode-file.ts';
import { tuneEngine } from '../cli/tune-engine.ts';
import manifest from '../package.json' with { type: 'json' };

/** Other dependencies stay in node_modules. TypeBox has hundreds of files, and the rest would start Node's module loader. */
const BUILT_IN = ['preact', 'typebox', 'commander', 'p-queue', 'p-timeout', 'eventemitter3'];
const external = Object.keys(manifest.dependencies).filter((name) => !BUILT_IN.includes(name));
const FOR_NODE = { bundle: true, platform: 'node', target: 'node20', format: 'cjs', outdir: 'dist', external } as const;

const THREADS = {
  cli: 'cli/main.ts',
  worker: 'processors/worker.ts',
  engine: 'api/engine-thread.ts',
  query: 'api/query-thread.ts',
};

rmSync('dist', { recursive: true, force: true });
await build({ ...FOR_NODE, entryPoints: { main: 'cli/launch.ts' }, define: { 'import.meta.url': '__filename' } });
await build({
  ...FOR_NODE,
  entryPoints: THREADS,
  // A library's comment with an emoji would double the script's size in memory.
  minifyWhitespace: true,
  lineLimit: 200,
  banner: { js: '(function (require, module, scriptPath) {' },
  footer: { js: '})' },
  define: { 'import.meta.url': 'scriptPath' },
});
// V8 saves bytecode only of a classic script, and starting Node's loader of modules takes each thread 10 ms.
writeFileSync('dist/package.json', JSON.stringify({ type: 'commonjs', imports: { '#dist/*': './*' } }));

// V8 takes bytecode only under the flags that made it, so the service does without.
tuneEngine('command');
for (const entry of ['cli', 'worker']) {
  // A worker runs most of its functions, and a command few of them all.
  if (entry === 'worker') setFlagsFromString('--no-lazy');
  const script = new Script(readFileSync(`dist/${entry}.js`, 'utf8'), { filename: `${entry}.js` });
  setFlagsFromString('--lazy');
  writeFileSync(`dist/${bytecodeFile(entry)}`, script.createCachedData());
}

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
