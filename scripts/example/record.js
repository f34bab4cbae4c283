// Records examples/audit.jsonl.gz and examples/state.yaml from a real control plane on loopback, in about two minutes.
// Usage: npx tsx scripts/example/record.js, with etcd, kubectl and the three kube-* programs on PATH.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { kubeconfigFor, startApiServer } from '../../test/support/api-server.ts';
import { startProcess, until } from '../../test/support/processes.ts';
import { runKubelet, startInjector } from './stand-ins.js';
import { STORIES } from './stories.js';
import { manifest } from './workloads.js';

const NODES = ['node-a', 'node-b'];
const ENGINEERS = `platform-admin on-call ci:deployer team-accounts team-booking team-data team-orders team-payments
  team-search team-shop`.split(/\s+/);
const CONTROLLERS = `cronjob deployment endpointslice garbage-collector job node-lifecycle replicaset resourcequota
  serviceaccount`.split(/\s+/);
const DUMPED = `namespaces nodes pods deployments replicasets cronjobs jobs services serviceaccounts resourcequotas
  priorityclasses mutatingwebhookconfigurations`.split(/\s+/);

/** Much like the policies of managed clusters: bodies for writes to the main groups, and nothing that is secret. */
const auditPolicy = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    { level: 'None', nonResourceURLs: ['*'] },
    { level: 'None', resources: [{ resources: ['events'] }, { group: 'events.k8s.io' }] },
    { level: 'Metadata', verbs: ['get', 'list', 'watch'] },
    { level: 'Metadata', resources: [{ resources: ['secrets', 'configmaps', 'serviceaccounts/token'] }] },
    { level: 'RequestResponse', resources: ['', 'apps', 'batch'].map((group) => ({ group })) },
    { level: 'Metadata' },
  ],
};

const folder = mkdtempSync(join(tmpdir(), 'example-'));
const users = [
  ['admin', 'system:masters'],
  ['system:kube-controller-manager'],
  ['system:kube-scheduler'],
  ...NODES.map((node) => [`system:node:${node}`, 'system:nodes']),
  ...ENGINEERS.map((user) => [user, 'engineers']),
];
const tokens = join(folder, 'tokens.csv');
writeFileSync(tokens, users.map(([user, group = 'control-plane']) => `token-of-${user},${user},,${group}\n`).join(''));
const server = await startApiServer({ auditPolicy, flags: [`--token-auth-file=${tokens}`] });
const cluster = { server: server.url, 'certificate-authority': join(server.folder, 'apiserver.crt') };
const kubeconfigs = new Map(
  users.map(([user]) => [user, server.write(user, kubeconfigFor(cluster, { token: `token-of-${user}` }))]),
);

function kubectl(user, namespace) {
  const run = (...args) => {
    const common = [`--kubeconfig=${kubeconfigs.get(user)}`, `--cache-dir=${folder}`, `--namespace=${namespace}`];
    return promisify(execFile)('kubectl', [...common, ...args]);
  };
  const apply = (...items) =>
    run('apply', '-f', server.write(`${namespace}.json`, { apiVersion: 'v1', kind: 'List', items }));
  async function deploy([deployment, ...rest]) {
    await until('the service account', () => run('get', 'serviceaccount/default').catch(() => false));
    await apply(deployment, ...rest);
    await run('rollout', 'status', `deployment/${deployment.metadata.name}`, '--timeout=120s');
  }
  return { run, apply, deploy };
}

const start = (program, ...flags) =>
  startProcess(program, [`--kubeconfig=${kubeconfigs.get(`system:${program}`)}`, '--secure-port=0', ...flags], folder);
const programs = [
  start('kube-scheduler'),
  start(
    'kube-controller-manager',
    `--controllers=${CONTROLLERS.map((name) => `${name}-controller`)}`,
    '--use-service-account-credentials',
  ),
];
const kubelets = new AbortController();
try {
  const running = Promise.all(NODES.map((node) => runKubelet(server, node, kubelets.signal)));
  await server.put(await startInjector(server));
  await server.put(
    manifest('rbac.authorization.k8s.io/v1', 'ClusterRoleBinding', 'engineers', {
      roleRef: { kind: 'ClusterRole', name: 'cluster-admin' },
      subjects: [
        { kind: 'Group', name: 'engineers' },
        { kind: 'User', name: 'break-glass' },
      ],
    }),
  );
  await until('the nodes to be ready', async () => {
    const { items } = await server.must({ path: '/api/v1/nodes' });
    return items.length === NODES.length && items.every((node) => !node.spec.taints);
  });

  const bootstrap = readFileSync(server.auditLog).lastIndexOf('\n') + 1;
  const stories = Object.entries(STORIES).map(([namespace, story]) => story((user) => kubectl(user, namespace)));
  await Promise.race([Promise.all(stories), running]);
  const state = await kubectl('platform-admin', 'default').run('get', DUMPED.join(), '-A', '-o', 'yaml');
  const log = readFileSync(server.auditLog);
  const examples = new URL('../../examples/', import.meta.url);
  writeFileSync(new URL('state.yaml', examples), state.stdout);
  writeFileSync(
    new URL('audit.jsonl.gz', examples),
    gzipSync(log.subarray(bootstrap, log.lastIndexOf('\n') + 1), { level: 9 }),
  );
} finally {
  kubelets.abort();
  await Promise.all(programs.map((program) => program.stop()));
  await server.stop();
  rmSync(folder, { recursive: true });
}
