// Compiling the worker's code in every thread would take a third of a short run, so the build saves V8's bytecode too.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

const { url } = import.meta;
const filename = 'worker.bundle.js';
const read = (name: string) => readFileSync(new URL(name, url));

// Another version of Node ignores the bytecode, and compiles as usual.
const script = new Script(read(filename).toString(), { filename, cachedData: read('worker.bytecode') });
script.runInThisContext()(createRequire(url), url);
