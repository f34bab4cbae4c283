import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { create } from '../support/api-client.ts';
import { API_SERVER, startApiServer } from '../support/api-server.ts';
import { has } from '../support/needs.ts';
import { until } from '../support/processes.ts';
import { MAIN } from '../support/serve.ts';

const ENFORCE = 'pod-security.kubernetes.io/enforce';
const CONTROLLERS = ['deployment', 'replicaset', 'statefulset', 'job', 'serviceaccount'].map(
  (name) => `${name}-controller`,
);

const HARDENED = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] }, runAsNonRoot: true };
const container = (name, fields = {}) => ({ name, image: 'app:1', ...fields });
const plain = { containers: [container('app')] };

function workload(kind, place, podSpec) {
  const [namespace, name] = place.split('/');
  const template = { metadata: { labels: { app: name } }, spec: podSpec };
  const job = { template: { ...template, spec: { ...podSpec, restartPolicy: 'Never' } } };
  if (kind === 'CronJob')
    return {
      apiVersion: 'batch/v1',
      kind,
      metadata: { name, namespace },
      spec: { schedule: '0 0 1 1 *', jobTemplate: { spec: job } },
    };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, namespace },
    spec: { selector: { matchLabels: { app: name } }, template },
  };
}

const WORKLOADS = [
  workload('Deployment', 'clean/api', {
    securityContext: { seccompProfile: { type: 'RuntimeDefault' } },
    containers: [container('app', { securityContext: HARDENED })],
  }),
  workload('Deployment', 'shop/web', {
    ...plain,
    initContainers: [container('init', { securityContext: { runAsUser: 0 } })],
  }),
  workload('CronJob', 'shop/nightly', plain),
  workload('StatefulSet', 'data/db', {
    containers: [container('app', { securityContext: { capabilities: { add: ['IPC_LOCK'] } } })],
  }),
  workload('Deployment', 'data/dns', {
    hostNetwork: true,
    volumes: [{ name: 'host', hostPath: { path: '/var/lib' } }],
    containers: [
      container('app', {
        securityContext: { privileged: true },
        volumeMounts: [{ name: 'host', mountPath: '/host', mountPropagation: 'Bidirectional' }],
        ports: ['TCP', 'UDP'].map((protocol) => ({ containerPort: 53, hostPort: 53, protocol })),
      }),
    ],
  }),
];

describe.skipIf(!has(...API_SERVER, 'kube-controller-manager', 'kubectl'))('a migration on a real API server', () => {
  let server;
  const sh = (script) => {
    const env = { ...process.env, KUBECONFIG: server.kubeconfig, KUBECACHEDIR: server.folder };
    const whatif = `whatif() { "${process.execPath}" "${MAIN}" "$@"; }`;
    const options = { env, cwd: server.folder, encoding: 'utf8', stdio: 'pipe' };
    return execFileSync('bash', ['-eo', 'pipefail', '-c', `${whatif}; ${script}`], options);
  };
  const analyze = () =>
    sh(
      `whatif snapshot > state.yaml; whatif analyze ${server.auditLog} --state state.yaml --db whatif.db --kubernetes-version 1.34`,
    );
  const pods = async () => (await server.must({ path: '/api/v1/pods' })).items;
  const places = async () =>
    [...new Set((await pods()).map(({ metadata }) => `${metadata.namespace}/${metadata.labels.app}`))].sort();
  async function levels() {
    const { items } = await server.must({ path: '/api/v1/namespaces' });
    return ['clean', 'shop', 'data'].map(
      (name) => items.find((it) => it.metadata.name === name).metadata.labels[ENFORCE],
    );
  }

  beforeAll(async () => {
    server = await startApiServer({ controllers: CONTROLLERS });
    for (const name of ['clean', 'shop', 'data'])
      await server.must(create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }));
    for (const object of WORKLOADS) await server.must(create(object));
    await until('the first pods', async () => (await places()).length === 4);
    analyze();
  });
  afterAll(() => server?.stop());

  test('the Kustomize patches build into manifests that pass', () => {
    mkdirSync(join(server.folder, 'app/fixes'), { recursive: true });
    writeFileSync(join(server.folder, 'app/all.yaml'), WORKLOADS.map((it) => `---\n${JSON.stringify(it)}\n`).join(''));
    writeFileSync(join(server.folder, 'app/kustomization.yaml'), 'resources: [all.yaml]\ncomponents: [fixes]\n');
    sh(
      'whatif fix --db whatif.db --risk manual -o kustomize > app/fixes/kustomization.yaml; kubectl kustomize app > built.yaml',
    );
    const warnings = (file) =>
      sh(`kubectl replace --dry-run=server -f ${file} 2>&1`)
        .split('\n')
        .filter((line) => line.includes('would violate'));
    sh('kubectl label namespace shop data pod-security.kubernetes.io/warn=restricted');
    expect(warnings('app/all.yaml').length).toBeGreaterThan(0);
    expect(warnings('built.yaml')).toEqual([]);
  });

  test('plan and fix work as printed, and the patched workloads get their pods under the planned levels', async () => {
    sh('whatif plan --db whatif.db | sh -e');
    expect(await levels()).toEqual(['restricted', 'baseline', undefined]);

    sh('whatif fix --db whatif.db --risk manual | sh -e');
    analyze();
    sh(
      'whatif plan --db whatif.db -o yaml | kubectl apply --server-side --force-conflicts --field-manager=kube-whatif -f -',
    );
    expect(await levels()).toEqual(['restricted', 'restricted', 'restricted']);

    // The server's view of the labels lags a little. Once it refuses a plain pod, any pod made is one that it admitted.
    for (const namespace of ['shop', 'data']) {
      const probe = create(
        { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'probe', namespace }, spec: plain },
        { dryRun: true },
      );
      await until('the label', async () =>
        (await server.request(probe)).message?.includes('PodSecurity "restricted:v1.34"'),
      );
    }
    sh(
      'kubectl delete pods --all --all-namespaces --wait=false; kubectl create job once --from=cronjob/nightly --namespace=shop',
    );
    const expected = ['clean/api', 'data/db', 'data/dns', 'shop/nightly', 'shop/web'];
    await expect.poll(places, { timeout: 30_000 }).toEqual(expected);
  });
});
