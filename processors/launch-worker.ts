// Compiling the worker's code in every thread would take a third of a short run, so the build saves V8's bytecode too.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import { BYTECODE_FILE } from './bytecode-file.ts';

const { url } = import.meta;
const filename = 'worker.bundle.js';
const bytecode = new URL(BYTECODE_FILE, url);

const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const script = new Script(readFileSync(new URL(filename, url), 'utf8'), { filename, cachedData });
script.runInThisContext()(createRequire(url), url);
