import { expect, test } from 'vitest';
import { object, ownedBy, pod, Recording, specAt } from '../support/recording.ts';
import { analyzed, app, byName, home } from './support.ts';

const commandsIn = (script) => script.split('\n').filter((line) => line && !line.startsWith('#'));

test('a patch is a command only where it belongs on the live object', () => {
  const custom = object('example.com/v1', 'Widget', 'big');
  const state = [
    ...home('shop'),
    app('shop/web', 'baseline'),
    app('shop/chart', 'baseline', { annotations: { 'meta.helm.sh/release-name': 'store' } }),
    app('shop/widget-big', 'baseline', { kind: 'StatefulSet', ...ownedBy(custom) }),
    app('shop/migrate', 'baseline', { kind: 'Job' }),
    pod('bare', specAt('baseline')),
  ];
  const { ask, output } = analyzed({ state });
  const { scenario, fixes } = ask('fix');
  expect(scenario).toBe('restricted');
  expect(
    byName(fixes, ({ verified, owner, steps }) => [verified, owner?.kind, steps.some((it) => it.command)]),
  ).toEqual({
    'Deployment/chart': [true, 'helm', false],
    'Deployment/web': [true, undefined, true],
    'Job/migrate': [true, 'manifest', false],
    'Pod/bare': [true, 'manifest', false],
    'Widget/big': [true, 'operator', false],
  });
  expect(output('fix --db a.db')).toContain('Change the values of the Helm release store');
});

test('--risk decides which patches are commented out', () => {
  const { output } = analyzed({
    state: [...home('shop'), app('shop/web', 'baseline'), app('shop/root', 'privileged')],
  });
  const patched = (args) => commandsIn(output(`fix --db a.db${args}`)).map((line) => line.split(' ')[2]);
  expect(patched(' --risk safe')).toEqual(['deployment/web']);
  expect(patched('')).toEqual(['deployment/web', 'deployment/web']);
  expect(patched(' --risk manual')).toEqual(['deployment/web', 'deployment/web', 'deployment/root']);
  expect(commandsIn(output('fix --db a.db -s baseline --risk manual'))).toEqual([
    `kubectl patch deployment/root --namespace=shop --patch '{"spec":{"template":{"spec":{"containers":[{"name":"app","securityContext":{"privileged":null}}]}}}}'`,
  ]);
});

test("a patch is not verified when the scenario's policy refuses the patched pod", () => {
  const head = { apiVersion: 'kube-whatif/v1', kind: 'Scenario', spec: { podSecurity: { enforce: 'restricted' } } };
  const resourceRules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }];
  const validations = [{ expression: '!has(object.spec.securityContext.seccompProfile)', message: 'no profiles here' }];
  const policy = object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy', 'odd', {
    spec: { matchConstraints: { resourceRules }, validations },
  });
  const state = [...home('shop'), app('shop/web', 'baseline')];
  const { fixes } = analyzed({ state, args: '-s both.yaml', files: { 'both.yaml': [head, policy] } }).ask('fix');
  expect(fixes).toMatchObject([{ verified: false, remaining: [expect.stringContaining('no profiles here')] }]);
});

test('a workload whose template is unseen is listed, unpatched', () => {
  const log = new Recording();
  const annotations = {
    'pod-security.kubernetes.io/enforce-policy': 'privileged:latest',
    'pod-security.kubernetes.io/audit-violations':
      'would violate PodSecurity "baseline:latest": host namespaces (hostPID=true)',
  };
  log.create(pod('web', specAt('privileged')), { level: 'Metadata', annotations });
  expect(analyzed({ log, args: '-s baseline' }).ask('fix').fixes).toMatchObject([
    { workload: 'Pod/web', steps: [], verified: false },
  ]);
});

test('no env value or argument is in a fix', () => {
  const container = { env: [{ name: 'PASSWORD', value: 'hunter2-hunter2' }], args: ['--token=hunter2-hunter2'] };
  const { output } = analyzed({ state: [...home('shop'), app('shop/web', specAt('privileged', container))] });
  for (const format of ['shell', 'kustomize', 'json']) {
    expect(output(`fix --db a.db -o ${format}`)).toContain('privileged');
    expect(output(`fix --db a.db -o ${format}`)).not.toContain('hunter2');
  }
});
