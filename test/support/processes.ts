import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

/** Distinct loopback ports that were free a moment ago. */
export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Polls until the condition gives something truthy, and returns it. */
export async function until(what, condition, seconds = 120) {
  const deadline = Date.now() + seconds * 1000;
  while (Date.now() < deadline) {
    const value = await condition();
    if (value) return value;
    await setTimeout(100);
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** Starts a program from PATH with its output in `folder`. It is ended with the test process at the latest. */
export function startProcess(program, args, folder) {
  const log = join(folder, `${program}.log`);
  const output = openSync(log, 'a');
  const child = spawn(program, args, { stdio: ['ignore', output, output] });
  closeSync(output);
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const closed = new Promise((resolve) => child.once('close', resolve));
  return {
    /** Waits for a probe to succeed, and fails at once, with the end of the output, if the program dies first. */
    ready: (probe) =>
      until(`${program} to be ready`, () => {
        if (child.exitCode === null) return probe().catch(() => false);
        throw new Error(`${program} exited with ${child.exitCode}:\n${readFileSync(log, 'utf8').slice(-2000)}`);
      }),
    async stop() {
      process.off('exit', kill);
      kill();
      await closed;
    },
  };
}
