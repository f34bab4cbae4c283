import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { request as http } from 'node:http';
import { request as https } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { end } from './kafka.ts';
import { until } from './processes.ts';

export const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));

export const exampleLines = () => gunzipSync(readFileSync('examples/audit.jsonl.gz')).toString().trimEnd().split('\n');
export const eventList = (lines) => `{"kind":"EventList","apiVersion":"audit.k8s.io/v1","items":[${lines}]}`;

/** A folder that goes when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'kube-whatif-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a command to its end. */
export function cli(args, input = '') {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [MAIN, ...args], { maxBuffer: 2 ** 30 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

export const jsonLines = (output) => output.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));

/** What `analyze` makes of these lines: the specification of every other way in. */
export async function analyzed(lines, args = [], format = 'jsonl') {
  const { code, stdout, stderr } = await cli(['analyze', '-', '-o', format, ...args], lines.join('\n'));
  if (code !== 0) throw new Error(stderr);
  return format === 'jsonl' ? jsonLines(stdout) : JSON.parse(stdout);
}

/** Starts `serve` on a free loopback port. Options: `env`, `token` and `ca` for its client, and `keep` to outlive the test. */
export async function serve(
  args,
  { env, token, ca, keep, command = [process.execPath, MAIN, 'serve', '--port=0'] } = {},
) {
  const child = spawn(command[0], [...command.slice(1), ...args], { env: { ...process.env, ...env } });
  if (!keep) onTestFinished(() => end(child, 'SIGKILL'));
  const [log, printed] = [[], []];
  createInterface(child.stdout).on('line', (line) => printed.push(line));
  const url = await new Promise((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => {
      log.push(line);
      if (line.includes('"message":"listening"')) resolve(JSON.parse(line).url);
    });
    child.once('close', () => reject(new Error(log.join('\n'))));
  });

  /** Resolves to `{code, headers, body}` whatever the status. */
  async function call(method, path, body, headers = {}) {
    const authorization = token && { authorization: `Bearer ${token}` };
    const sent = (url.startsWith('https') ? https : http)(url + path, {
      method,
      ca,
      headers: { ...authorization, ...headers },
    });
    const [response] = await once(sent.end(body), 'response');
    // A refusal may come, and close the connection, while the body is still being sent.
    sent.on('error', () => {});
    const answer = await text(response);
    const isJson = response.headers['content-type']?.includes('json');
    return { code: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(answer) : answer };
  }

  async function must(method, path, body) {
    const answer = await call(method, path, body);
    if (answer.code >= 300) throw new Error(`${method} ${path}: ${answer.code} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  const get = (path) => must('GET', path);

  /** Every item of a paged route. */
  async function all(path, query = {}) {
    const items = [];
    for (let cursor = ''; cursor !== null; ) {
      const page = await get(`${path}?${new URLSearchParams({ limit: '5000', ...query, cursor })}`);
      items.push(...page.items);
      cursor = page.next;
    }
    return items;
  }

  return {
    url,
    log,
    printed,
    pid: child.pid,
    call,
    must,
    get,
    all,
    verdicts: (query) => all('/v1/verdicts', query),
    post: (lines, cluster = 'default') => must('POST', `/v1/audit/${cluster}`, eventList(lines)),
    /** Waits until it has judged all that it knows of, and its status meets a condition. */
    caughtUp: (condition = (_status) => true) =>
      until('serve to catch up', async () => {
        const status = await get('/v1/status');
        return status.caughtUp && (await condition(status)) && status;
      }),
    /** Resolves to the exit code. */
    async stop(signal = 'SIGTERM') {
      await end(child, signal);
      return child.exitCode;
    },
  };
}
