import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from './api-client.ts';
import { freePorts, startProcess } from './processes.ts';

/** For `has(...API_SERVER)`. */
export const API_SERVER = ['etcd', 'kube-apiserver'];

/** Who can log in, with their groups. Only `system:masters` may do anything until a test binds a role. */
const USERS = { admin: 'system:masters', alice: 'system:masters,developers', bob: 'developers', carol: 'auditors' };

const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    { level: 'None', verbs: ['list', 'watch'] },
    { level: 'Metadata', verbs: ['get'] },
    { level: 'Metadata', resources: [{ group: '', resources: ['secrets'] }] },
    { level: 'RequestResponse' },
  ],
};

export const kubeconfigFor = (cluster, user = {}) => ({
  apiVersion: 'v1',
  kind: 'Config',
  clusters: [{ name: 'test', cluster }],
  users: [{ name: 'test', user }],
  contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
  'current-context': 'test',
});

/**
 * Starts a real etcd and kube-apiserver on loopback. Call `stop()` when done.
 *
 * Options: `flags` (any further ones), `featureGates` ({Name: true}), `admissionConfiguration` and `auditPolicy`
 * (objects), `auditWebhook` ({url, token}), and `controllers` (names, which also starts kube-controller-manager).
 */
export async function startApiServer(options = {}) {
  const { flags = [], featureGates = {}, admissionConfiguration, auditWebhook, controllers = [] } = options;
  const folder = mkdtempSync(join(tmpdir(), 'api-server-'));
  const write = (name, content) => {
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
    return join(folder, name);
  };
  const [port, etcdPort, peerPort] = await freePorts(3);
  const [url, etcd, peer] = [
    `https://127.0.0.1:${port}`,
    `http://127.0.0.1:${etcdPort}`,
    `http://127.0.0.1:${peerPort}`,
  ];
  const [caFile, auditLog] = [join(folder, 'apiserver.crt'), join(folder, 'audit.jsonl')];
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const key = write('accounts.key', privateKey.export({ type: 'sec1', format: 'pem' }));
  const tokens = Object.entries(USERS).map(([name, groups]) => `token-of-${name},${name},uid-of-${name},"${groups}"\n`);
  const admin = kubeconfigFor({ server: url, 'certificate-authority': caFile }, { token: 'token-of-admin' });
  const kubeconfig = write('kubeconfig', admin);
  const gates = Object.entries(featureGates).map(([name, on]) => `--feature-gates=${name}=${on}`);
  const client = createClient(url, caFile);
  const processes = [];
  const start = (program, args) => processes[processes.push(startProcess(program, args, folder)) - 1];

  async function stop() {
    client.close();
    await Promise.all(processes.map((running) => running.stop()));
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    await start('etcd', [
      `--data-dir=${join(folder, 'etcd')}`,
      `--listen-client-urls=${etcd}`,
      `--advertise-client-urls=${etcd}`,
      `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`,
      `--initial-cluster=default=${peer}`,
      '--election-timeout=500',
      '--unsafe-no-fsync',
    ]).ready(async () => (await fetch(`${etcd}/health`)).ok);
    const apiServer = start('kube-apiserver', [
      `--etcd-servers=${etcd}`,
      `--secure-port=${port}`,
      `--cert-dir=${folder}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      '--service-cluster-ip-range=10.96.0.0/16',
      '--authorization-mode=Node,RBAC',
      '--allow-privileged',
      '--enable-priority-and-fairness=false',
      `--token-auth-file=${write('tokens.csv', tokens.join(''))}`,
      `--service-account-issuer=${url}`,
      `--service-account-key-file=${key}`,
      `--service-account-signing-key-file=${key}`,
      `--audit-policy-file=${write('audit-policy.json', options.auditPolicy ?? AUDIT_POLICY)}`,
      `--audit-log-path=${auditLog}`,
      ...(admissionConfiguration
        ? [`--admission-control-config-file=${write('admission.json', admissionConfiguration)}`]
        : []),
      ...(auditWebhook
        ? [
            `--audit-webhook-config-file=${write('audit-webhook.json', kubeconfigFor({ server: auditWebhook.url }, { token: auditWebhook.token }))}`,
            '--audit-webhook-batch-max-wait=200ms',
          ]
        : []),
      ...gates,
      ...flags,
    ]);
    await apiServer.ready(() => client.must({ path: '/readyz' }));
    await apiServer.ready(() => client.must({ path: '/api/v1/namespaces/default' }));
    if (controllers.length > 0) {
      start('kube-controller-manager', [
        `--kubeconfig=${kubeconfig}`,
        `--controllers=${controllers}`,
        '--use-service-account-credentials',
        `--service-account-private-key-file=${key}`,
        '--leader-elect=false',
        '--secure-port=0',
        ...gates,
      ]);
    }
  } catch (error) {
    await stop();
    throw error;
  }

  /** The events logged so far. One is written just after its response, so wait for the one you need. */
  function events() {
    const lines = readFileSync(auditLog, 'utf8').split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  }

  return { ...client, url, etcd, folder, kubeconfig, auditLog, events, write, stop };
}
