import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { remove } from './api-client.ts';
import { startApiServer } from './api-server.ts';
import { until } from './processes.ts';

const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));

/** Warnings that come from validation and deprecation, not from admission. */
const NOT_FROM_ADMISSION = /^(spec|metadata)[.[:]|^unknown field| is deprecated in v/;

/** A Namespace with the service account that its pods need. */
export const namespace = (name, labels = {}, annotations = {}) => [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels, annotations } },
  { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace: name } },
];

/** Every object that can be listed, as `kubectl get -A -o json` gives them. */
async function dump(server) {
  const { groups } = await server.must({ path: '/apis' });
  const items = [];
  for (const apiVersion of ['v1', ...new Set(groups.flatMap(({ versions }) => versions.map((v) => v.groupVersion)))]) {
    const root = `${apiVersion === 'v1' ? '/api' : '/apis'}/${apiVersion}`;
    for (const { name, kind, verbs } of (await server.must({ path: root })).resources) {
      if (!verbs.includes('watch') || name === 'secrets') continue;
      const list = await server.must({ path: `${root}/${name}` });
      items.push(...list.items.map((item) => ({ apiVersion, kind, ...item })));
    }
  }
  return { apiVersion: 'v1', kind: 'List', items: [...new Map(items.map((i) => [i.metadata.uid, i])).values()] };
}

const idOf = (index) => `request-${index}`;

/** Starts a server, puts the objects in place, and sends the requests one at a time. */
async function record({ options, objects, removed, ready, requests, between, wantsLog }) {
  const server = await startApiServer(options);
  try {
    for (const object of objects) await server.put(object);
    for (const object of removed) await server.must(remove(object));
    // The server shows nowhere that its caches have caught up, and it reloads policies once a second.
    await (ready ? until('the set-up to be in force', () => ready(server)) : setTimeout(2000));
    const state = wantsLog && (await dump(server));
    const answers = [];
    for (const [index, request] of requests.entries()) {
      answers.push(await server.request({ user: 'alice', ...request, id: idOf(index) }));
      await between?.(server, request);
    }
    if (!wantsLog) return { answers };
    await until('the last audit event', () => server.events().some((e) => e.auditID === idOf(requests.length - 1)));
    const events = server.events();
    return { answers, state, events: events.slice(events.findIndex((event) => event.auditID === idOf(0))) };
  } finally {
    await server.stop();
  }
}

/** Runs the built `analyze` on files given as {name: text}, and gives its verdicts. */
export async function analyze(files, args) {
  const cwd = mkdtempSync(join(tmpdir(), 'analyze-'));
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
    const command = [MAIN, 'analyze', ...args, '-o', 'jsonl'];
    const { stdout } = await promisify(execFile)(process.execPath, command, { cwd, maxBuffer: 2 ** 28 });
    const lines = stdout.split('\n').filter(Boolean);
    return lines.map((line) => JSON.parse(line));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

function outcome(label, verdict, { code, message, reason, warnings = [] }) {
  if (verdict === 'allow') return { label, verdict, warnings: warnings.filter((w) => !NOT_FROM_ADMISSION.test(w)) };
  return verdict === 'deny' ? { label, verdict, code, message } : { label, verdict, reason };
}

/**
 * Sends the same requests to a real server without a change and to one with it, and replays the first one's log with
 * the change as a scenario. Use it as `expect(replayed).toEqual(real)`. `before` has the first server's outcomes.
 *
 * - `setup`: objects that both servers hold first. `server`: options of `startApiServer` for both.
 * - `change`: `manifests`, `remove` (objects), `enableAdmissionPlugins`, `disableAdmissionPlugins`,
 *   `admissionConfiguration`, and `featureGates` for the second server alone.
 * - `requests`: from api-client.ts, with an optional `note`. A failure counts as a denial, so send valid ones. Nothing
 *   cascades in a replay, so do not build on an object that only one server admits.
 * - `ready(server)`, `changeReady(server)`: true once the set-up, or the change, is in force. Default: two seconds.
 * - `between(server, request)`: awaited after each request. `args`: more arguments for `analyze`.
 */
export async function differential({ setup = [], server = {}, change, requests, args = [], ...hooks }) {
  const { manifests = [], remove: removed = [], enableAdmissionPlugins = [], disableAdmissionPlugins = [] } = change;
  const { admissionConfiguration } = change;
  const changed = {
    ...server,
    admissionConfiguration: admissionConfiguration ?? server.admissionConfiguration,
    featureGates: { ...server.featureGates, ...change.featureGates },
    flags: [
      ...(server.flags ?? []),
      ...enableAdmissionPlugins.map((name) => `--enable-admission-plugins=${name}`),
      ...disableAdmissionPlugins.map((name) => `--disable-admission-plugins=${name}`),
    ],
  };
  const { ready, changeReady, between } = hooks;
  const a = await record({ options: server, objects: setup, removed: [], ready, requests, between, wantsLog: true });
  const objects = [...setup, ...manifests];
  const b = await record({ options: changed, objects, removed, ready: changeReady, requests, between });

  const names = removed.map(({ kind, metadata: { namespace, name } }) => ({ kind, namespace, name }));
  const spec = { enableAdmissionPlugins, disableAdmissionPlugins, remove: names };
  const head = { apiVersion: 'kube-whatif/v1', kind: 'Scenario', metadata: { name: 'change' }, spec };
  const documents = [head, ...manifests, ...(admissionConfiguration ? [admissionConfiguration] : [])];
  const files = {
    'audit.jsonl': a.events.map((event) => `${JSON.stringify(event)}\n`).join(''),
    'state.json': JSON.stringify(a.state),
    'change.yaml': documents.map((document) => JSON.stringify(document)).join('\n---\n'),
  };
  const gates = Object.entries(changed.featureGates).map(([name, on]) => `${name}=${on}`);
  const verdicts = await analyze(files, [
    ...['audit.jsonl', '--state', 'state.json', '--scenario', 'change.yaml', '--kubernetes-version', '1.34'],
    ...(gates.length > 0 ? ['--feature-gates', gates.join()] : []),
    ...args,
  ]);

  const labels = requests.map(({ method, path, note = '' }, index) => `${index}: ${method} ${path} ${note}`.trim());
  const outcomes = ({ answers }) => answers.map((it, i) => outcome(labels[i], it.code < 400 ? 'allow' : 'deny', it));
  const byId = new Map(verdicts.map((verdict) => [verdict.id, verdict]));
  const replayed = labels.map((label, i) => outcome(label, byId.get(idOf(i))?.verdict, byId.get(idOf(i)) ?? {}));
  return { before: outcomes(a), real: outcomes(b), replayed, answers: b.answers, files };
}
