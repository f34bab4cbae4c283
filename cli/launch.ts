#!/usr/bin/env node
// Starts every thread. Compiling its code would take a third of a short run, so the build saves V8's bytecode too.
import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { isMainThread, workerData } from 'node:worker_threads';
import { defaultPoolSize, startEarly } from '../processors/threads.ts';
import { bytecodeFile } from './bytecode-file.ts';
import { tuneEngine } from './tune-engine.ts';

if (isMainThread) {
  const [command, ...args] = process.argv.slice(2);
  tuneEngine(command === 'serve' ? 'service' : 'command');
  const isSized = args.some((arg) => arg.startsWith('--workers'));
  if (command === 'analyze' || command === 'replay') startEarly(__filename, isSized ? 1 : defaultPoolSize());
}

const entry: string = isMainThread ? 'cli' : workerData;
const [filename, bytecode] = [`${__dirname}/${entry}.js`, `${__dirname}/${bytecodeFile(entry)}`];

const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext()(require, module, filename);
