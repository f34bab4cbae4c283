import { expect, test } from 'vitest';
import {
  CONTROLLER,
  dumped,
  folder,
  namespace,
  object,
  ownedBy,
  pod,
  Recording,
  reportOn,
  specAt,
  workload,
} from '../support/recording.ts';

const plainly = () => ({});

/** A Deployment's ReplicaSet and its pod, as the controllers make them. */
function rollOut(log, deployment, hash, options = plainly) {
  const { name } = deployment.metadata;
  const { spec } = deployment.spec.template;
  const set = workload('ReplicaSet', `${name}-${hash}`, spec, ownedBy(deployment), deployment.spec.replicas);
  log.create(set, { user: 'system:serviceaccount:kube-system:deployment-controller' });
  const made = pod(`${name}-${hash}-bcdfg`, spec, { generateName: `${name}-${hash}-`, ...ownedBy(set) });
  if (options) log.create(made, { user: CONTROLLER, ...options(made) });
  return made;
}

const findingsOn = (log, options) => Object.fromEntries(reportOn(log, options).findings.map((it) => [it.workload, it]));

test('blames whoever last changed the template, under both names, and not who scaled it', () => {
  const log = new Recording();
  log.create(workload('Deployment', 'web', specAt('restricted')));
  const broken = workload('Deployment', 'web', specAt('privileged'));
  log.update(broken, { user: 'bob', as: 'breakglass' });
  rollOut(log, broken, 'a');
  log.update(workload('Deployment', 'web', specAt('privileged'), {}, 5), { user: 'carol' });
  expect(findingsOn(log)['Deployment/web']).toMatchObject({
    status: 'failing',
    author: 'bob (as breakglass)',
    requests: 1,
  });
});

test('tells failing, fixed, removed and one-off apart, and ignores a dry run', () => {
  const log = new Recording();
  for (const name of ['fixed', 'removed']) {
    const deployment = workload('Deployment', name, specAt('baseline'));
    log.create(deployment);
    rollOut(log, deployment, 'a');
  }
  log.update(workload('Deployment', 'fixed', specAt('restricted')));
  log.delete(workload('Deployment', 'removed', specAt('baseline')));
  log.create(workload('Deployment', 'idle', specAt('baseline'), {}, 0));
  for (const name of ['build-bcdfg', 'build-hjklm']) {
    log.create(pod(name, specAt('baseline'), { generateName: 'build-' }));
    log.delete(pod(name, specAt('baseline')));
  }
  log.create(pod('never', specAt('privileged')), { query: '?dryRun=All' });
  const { findings, namespaces } = reportOn(log);
  expect(findings.map(({ workload, status, requests }) => `${workload} ${status} ${requests}`).sort()).toEqual([
    'Deployment/fixed fixed 1',
    'Deployment/idle failing 0',
    'Deployment/removed removed 1',
    'Pod/build- one-off 2',
  ]);
  expect(namespaces).toMatchObject([{ name: 'shop', safeLevel: 'baseline' }]);
});

test("counts a controller's retries as the pods that it lacks", () => {
  const log = new Recording();
  const deployment = workload('Deployment', 'web', specAt('privileged'), {}, 2);
  log.create(deployment);
  const made = rollOut(log, deployment, 'a', null);
  for (let n = 0; n < 9; n++)
    log.refuse(made, 'violates PodSecurity "baseline:latest": privileged', { user: CONTROLLER });
  expect(findingsOn(log)['Deployment/web']).toMatchObject({ requests: 9, refusedAlready: 9, pods: 2 });
});

test('blames the injector when the template passes', () => {
  const log = new Recording();
  const deployment = workload('Deployment', 'web', specAt('restricted'));
  const sidecar = { ...specAt('privileged').containers[0], name: 'proxy' };
  const patch = [{ op: 'add', path: '/spec/containers/-', value: sidecar }];
  log.create(deployment);
  rollOut(log, deployment, 'a', (made) => ({
    stored: { ...made, spec: { containers: [...made.spec.containers, sidecar] } },
    annotations: {
      'patch.webhook.admission.k8s.io/round_0_index_0': JSON.stringify({
        configuration: 'mesh',
        webhook: 'mesh.example.com',
        patch,
      }),
    },
  }));
  expect(findingsOn(log)['Deployment/web']).toMatchObject({
    status: 'failing',
    injectedBy: 'mesh',
    templatePasses: true,
  });
});

test('rolls pods up to an operator whose resource has no body, and to a Deployment older than the log', () => {
  const log = new Recording();
  const widget = object('example.com/v1', 'Widget', 'db');
  log.create(widget, { level: 'Metadata', user: 'erin' });
  const set = workload('StatefulSet', 'widget-db', specAt('baseline'), ownedBy(widget));
  log.create(set, { user: 'operator' });
  const unseen = workload('ReplicaSet', 'old-5d4f', specAt('baseline'));
  log.create(
    pod('old-5d4f-bcdfg', specAt('baseline'), { ...ownedBy(unseen), labels: { 'pod-template-hash': '5d4f' } }),
    { user: CONTROLLER },
  );
  expect(findingsOn(log)).toMatchObject({
    'Widget/db': { status: 'failing', author: 'erin' },
    'Deployment/old': { status: 'failing' },
  });
});

test('keeps a debug container apart from its host', () => {
  const log = new Recording();
  const deployment = workload('Deployment', 'web', specAt('restricted'));
  log.create(deployment);
  const host = rollOut(log, deployment, 'a');
  const ephemeralContainers = [{ name: 'debug', image: 'busybox', securityContext: { privileged: true } }];
  log.patch(
    { ...host, spec: { ...host.spec, ephemeralContainers } },
    { spec: { ephemeralContainers } },
    { subresource: 'ephemeralcontainers', user: 'dave' },
  );
  expect(reportOn(log).findings).toMatchObject([
    { workload: 'Deployment/web', debug: true, status: 'one-off', author: 'dave' },
  ]);
});

test('judges a dump alone, with the sidecars that its pods show and the defaults that only a pod gets', () => {
  const set = workload('DaemonSet', 'meshed', specAt('restricted'));
  const containers = [...specAt('restricted').containers, { name: 'proxy', securityContext: { privileged: true } }];
  const ports = specAt('restricted', { ports: [{ containerPort: 80 }] });
  const state = dumped(
    namespace('shop'),
    set,
    pod('meshed-bcdfg', { containers }, ownedBy(set)),
    workload('DaemonSet', 'net', { ...ports, hostNetwork: true }),
  );
  expect(folder({ 'state.json': state }).json('analyze --state state.json -s baseline').findings).toMatchObject([
    { workload: 'DaemonSet/meshed', injectedBy: 'the injector of proxy' },
    { workload: 'DaemonSet/net', reasons: ['host namespaces', 'hostPort'] },
  ]);
});

test("gives a workload's next pod what the server gives a new one, and doubts one that it cannot", () => {
  const log = new Recording();
  const confined = workload('Deployment', 'confined', specAt('restricted'));
  confined.spec.template.metadata = {
    annotations: { 'container.apparmor.security.beta.kubernetes.io/app': 'unconfined' },
  };
  const onHost = (container) => ({
    ...specAt('restricted', { ports: [{ containerPort: 80 }], ...container }),
    hostNetwork: true,
  });
  log.create(confined);
  log.create(workload('Deployment', 'net', onHost()));
  log.create(workload('Deployment', 'forged', onHost({ resources: { limits: { cpu: 'much' } } })));
  const { findings, coverage } = reportOn(log);
  expect(findings).toMatchObject([
    { workload: 'Deployment/confined', message: expect.stringContaining('container "app" and annotation must not') },
    { workload: 'Deployment/net', reasons: ['host namespaces', 'hostPort'] },
  ]);
  expect(coverage.unknown).toMatchObject([{ workloads: 1 }]);
});

test('calls no namespace safe on a workload whose template it never saw', () => {
  const log = new Recording();
  log.create(workload('Deployment', 'web', specAt('privileged')), { level: 'Metadata' });
  expect(reportOn(log).namespaces).toMatchObject([{ name: 'shop', safeLevel: 'unknown' }]);
});
