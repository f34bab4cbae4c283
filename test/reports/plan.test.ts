import { expect, test } from 'vitest';
import { parseDocuments } from '../../kube/yaml.ts';
import { periodOf } from '../../reports/plan/rare-jobs.ts';
import { CONTROLLER, namespace, object, ownedBy, pod, Recording, specAt } from '../support/recording.ts';
import { analyzed, app, bornInLog, bornLongAgo, byName, home, PSS } from './support.ts';

const short = (labels) =>
  Object.entries(labels)
    .map(([key, value]) => `${key.replace(PSS, '')}=${value}`)
    .join(' ');
const outline = ({ namespaces }) => byName(namespaces, ({ labels, hold }) => [short(labels), hold]);
const withHostPath = (path) => ({ ...specAt('restricted'), volumes: [{ name: 'host', hostPath: { path } }] });

test('each namespace gets its strictest safe level, pinned, with warn and audit a level higher, and none is lowered', () => {
  const log = new Recording();
  const oneOff = pod('debug', specAt('privileged'), { namespace: 'one-off' });
  log.create(oneOff);
  log.delete(oneOff);
  log.create(pod('unseen', specAt('restricted'), { namespace: 'blind' }), { level: 'Metadata' });
  const state = [
    ...['blind', 'clean', 'one-off', 'plain', 'root'].flatMap((name) => home(name)),
    ...home('pinned', { [`${PSS}enforce`]: 'baseline', [`${PSS}enforce-version`]: 'v1.30' }),
    ...home('strict', { [`${PSS}enforce`]: 'restricted', [`${PSS}warn`]: 'restricted', [`${PSS}audit`]: 'restricted' }),
    ...home('watched', { [`${PSS}warn`]: 'restricted' }),
    ...[
      app('plain/web', 'baseline'),
      app('root/web', 'privileged'),
      app('strict/web', 'privileged'),
      app('watched/web', 'privileged'),
    ],
  ];
  const { ask, output } = analyzed({ log, state });
  expect(outline(ask('plan'))).toEqual({
    blind: ['warn=baseline audit=baseline', 'unknown'],
    clean: ['enforce=restricted enforce-version=v1.34 warn=restricted audit=restricted', undefined],
    'one-off': ['warn=baseline audit=baseline', 'one-offs'],
    pinned: ['enforce=restricted enforce-version=v1.30 warn=restricted audit=restricted', undefined],
    plain: ['enforce=baseline enforce-version=v1.34 warn=restricted audit=restricted', 'workloads'],
    root: ['warn=baseline audit=baseline', 'workloads'],
    strict: ['', undefined],
    watched: ['audit=baseline', 'workloads'],
  });
  expect(outline(ask('plan -s baseline -n clean')).clean).toEqual([
    'enforce=baseline enforce-version=v1.34 warn=restricted audit=restricted',
    'untried',
  ]);
  const manifests = parseDocuments(output('plan --db a.db -o yaml'), 'plan').filter(Boolean);
  expect(
    byName(
      manifests.map(({ metadata }) => metadata),
      ({ labels }) => labels,
    ),
  ).toEqual(
    byName(
      ask('plan').namespaces.filter(({ command }) => command),
      ({ labels }) => labels,
    ),
  );
});

test('the version is the one that was tried, and a newer pin is not moved back to it', () => {
  const state = [
    ...home('open'),
    ...home('pinned', { [`${PSS}enforce-version`]: 'v1.33' }),
    app('open/web', 'restricted'),
  ];
  const plan = analyzed({ state, args: '-s restricted:v1.30' }).ask('plan');
  expect(byName(plan.namespaces, ({ labels }) => labels[`${PSS}enforce-version`])).toEqual({
    open: 'v1.30',
    pinned: undefined,
  });
});

test('without a dump, a namespace older than the log gets only warn and audit, and no label that is unseen is replaced', () => {
  const log = new Recording();
  log.create(bornInLog(namespace('new')));
  log.update(bornLongAgo(namespace('old')));
  for (const name of ['new', 'old', 'unseen']) log.create(pod('web', specAt('restricted'), { namespace: name }));
  const plan = analyzed({ log }).ask('plan');
  expect(outline(plan)).toEqual({
    new: ['enforce=restricted enforce-version=v1.34 warn=restricted audit=restricted', undefined],
    old: ['warn=restricted audit=restricted', 'no-state'],
    unseen: ['warn=restricted audit=restricted', 'no-state'],
  });
  expect(plan.namespaces[2].command).toBe(
    `kubectl label namespace/unseen ${PSS}warn=restricted ${PSS}audit=restricted`,
  );
});

test('actions are ranked by the namespaces that they unlock', () => {
  const log = new Recording();
  const sidecar = { ...specAt('privileged').containers[0], name: 'proxy' };
  const patch = [{ op: 'add', path: '/spec/containers/-', value: sidecar }];
  const call = { configuration: 'mesh', webhook: 'inject.mesh.example' };
  const annotations = {
    'mutation.webhook.admission.k8s.io/round_0_index_0': JSON.stringify({ ...call, mutated: true }),
    'patch.webhook.admission.k8s.io/round_0_index_0': JSON.stringify({ ...call, patch, patchType: 'JSONPatch' }),
  };
  const meshed = ['m1', 'm2', 'm3'].map((name) => app(`${name}/api`, 'restricted', { kind: 'StatefulSet' }));
  for (const owner of meshed) {
    const sent = pod('api-0', specAt('restricted'), { namespace: owner.metadata.namespace, ...ownedBy(owner) });
    const stored = { ...sent, spec: { ...sent.spec, containers: [...sent.spec.containers, sidecar] } };
    log.create(sent, { stored, annotations, user: CONTROLLER });
  }
  const state = [
    ...['m1', 'm2', 'm3', 'plain'].flatMap((name) => home(name)),
    ...meshed,
    app('m3/old', 'privileged'),
    app('plain/web', 'baseline'),
  ];
  const { ask } = analyzed({ log, state });
  const names = (steps) => steps.map(({ namespace, level }) => `${namespace} ${level}`);
  expect(ask('plan').actions.map(({ title, unlocks, helps }) => [title, names(unlocks), names(helps)])).toEqual([
    ['change the injector mesh', ['m1 baseline', 'm2 baseline'], ['m3 baseline']],
    ['fix Deployment/web', ['plain restricted'], []],
    ['fix Deployment/old', [], ['m3 baseline']],
  ]);
  expect(ask('fix -n m1').fixes).toMatchObject([{ steps: [], verified: false, injector: 'mesh' }]);
});

test('what needs the node is named, with the narrowest exemption that gets it admitted', () => {
  const log = new Recording();
  const node = { apiVersion: 'v1', kind: 'Node', metadata: { name: 'n1' } };
  const mirror = pod(
    'lb-n1',
    { ...specAt('privileged'), serviceAccountName: undefined },
    { namespace: 'static', ...ownedBy(node) },
  );
  log.create(mirror, { user: 'system:node:n1' });
  const state = [
    ...['cni', 'csi', 'sandboxed', 'static'].flatMap((name) => home(name)),
    object('node.k8s.io/v1', 'RuntimeClass', 'kata', { handler: 'kata' }, { namespace: undefined }),
    app('cni/net', withHostPath('/opt/cni/bin'), { kind: 'DaemonSet' }),
    app('csi/disk', withHostPath('/var/lib/kubelet/plugins/disk')),
    app('sandboxed/probe', { ...specAt('privileged'), runtimeClassName: 'kata' }, { kind: 'DaemonSet' }),
  ];
  const { unfixable, actions } = analyzed({ log, state }).ask('plan');
  expect(byName(unfixable, ({ role, exemption }) => [role, exemption.kind, ...exemption.values])).toEqual({
    'DaemonSet/net': ['network plugin', 'namespaces', 'cni'],
    'Deployment/disk': ['storage driver', 'namespaces', 'csi'],
    'DaemonSet/probe': ['node agent', 'runtimeClasses', 'kata'],
    'Pod/lb-': ['static pod', 'usernames', 'system:node:n1'],
  });
  expect(actions).toEqual([]);
});

test('it warns of a CronJob whose period is longer than the log', () => {
  const log = new Recording();
  for (let n = 0; n < 40; n++) log.create(object('v1', 'ConfigMap', `c${n}`));
  const job = (name, schedule) =>
    object('batch/v1', 'CronJob', name, {
      spec: { schedule, jobTemplate: { spec: { template: { spec: specAt('restricted') } } } },
    });
  const { rareJobs } = analyzed({
    log,
    state: [...home('shop'), job('often', '* * * * *'), job('nightly', '0 3 * * *')],
  }).ask('plan');
  expect(rareJobs).toMatchObject([{ workload: 'CronJob/nightly', periodSeconds: 86_400 }]);
});

test.each([
  ['*/10 * * * *', 600],
  ['0 9 * * 1-5', 3 * 86_400],
  ['TZ=UTC @hourly', 3600],
  ['@midnight', 86_400],
  ['@every 1h30m', 5400],
  ['0 0 ? * SUN', 7 * 86_400],
  ['0 0 31 2 *', 0],
  ['nonsense', 0],
])('the period of "%s" is %d s', (schedule, seconds) =>
  expect(periodOf({ schedule }, '2026-03-02T10:00:00Z')).toBe(seconds),
);

test('it needs a scenario that only sets a level', () => {
  expect(analyzed({ state: home('shop'), args: '-s as-is' }).run('plan --db a.db')).toMatchObject({
    status: 2,
    stderr:
      'kube-whatif: a plan needs scenarios that only set a level; add them with "replay -s baseline -s restricted"\n',
  });
});
