import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveCalls } from '../../processors/calls.ts';
import { Pool } from '../../processors/pool.ts';
import { expire } from '../../processors/service/expiry.ts';
import { explain } from '../../reports/explain/index.ts';
import { changesBetween, masked } from '../../reports/explain/masked.ts';
import { buildHistory } from '../../reports/history/index.ts';
import { verdictLines } from '../../reports/verdicts.ts';
import { Store } from '../../store/store.ts';
import { cli, scratchFolder } from '../support/serve.ts';
import { enforcing, micros, namespace, pod, Story } from '../support/story.ts';

const stepOf = (passage, plugin, phase = 'validate') =>
  passage.steps.find((it) => it.plugin === plugin && it.phase === phase);

test('shows the labels of that moment, the objects read, what mutators changed and the offending fields', () => {
  const limits = [{ type: 'Container', default: { cpu: '1' }, defaultRequest: { cpu: '1' } }];
  const range = {
    kind: 'LimitRange',
    apiVersion: 'v1',
    metadata: { name: 'defaults', namespace: 'a' },
    spec: { limits },
  };
  const priority = { kind: 'PriorityClass', apiVersion: 'scheduling.k8s.io/v1', metadata: { name: 'high' }, value: 7 };
  const spec = { hostPID: true, priorityClassName: 'high', volumes: [{ name: 'app', hostPath: { path: '/' } }] };
  const story = new Story()
    .create(0, namespace('a', { team: 'then' }))
    .create(1, priority)
    .create(5, pod('a/p', 'privileged', { spec }), { id: 'it', user: 'dave', as: 'admin' })
    .update(9, namespace('a', { team: 'later' }));
  const { store } = story.analyzed('-s baseline -s limits', { limits: [range] });
  const [match] = explain(store, 'it').matches;
  expect(match).toMatchObject({ user: 'admin', impersonator: 'dave', workload: 'Pod/p', actual: { code: 201 } });
  expect(match.namespaceLabels).toEqual({ labels: { team: 'then' }, source: 'log' });

  const [baseline, limited] = match.scenarios;
  expect(baseline.steps.at(-1)).toMatchObject({ plugin: 'PodSecurity', basis: 'evaluated', outcome: 'denied' });
  expect(baseline.causes.flatMap(({ fields }) => fields)).toEqual([
    { path: 'spec.hostPID', value: true },
    { path: 'spec.volumes[0]', value: spec.volumes[0] },
    { path: 'spec.containers[0].securityContext.privileged', value: true },
  ]);
  expect(stepOf(baseline, 'Priority', 'mutate')).toMatchObject({
    lookups: [{ name: 'high', source: 'log', content: { value: 7 } }],
    changes: expect.arrayContaining([{ op: 'add', path: 'spec.priority', value: 7 }]),
  });
  const ranger = stepOf(limited, 'LimitRanger', 'mutate');
  expect(ranger.lookups).toMatchObject([{ resource: 'limitranges', name: 'defaults', source: 'scenario' }]);
  expect(JSON.stringify(ranger.changes)).toMatch(/spec\.containers\[0\]\.resources.*"cpu":"1"/);
});

test('shows every request with the id, also one that has no stored verdict', async () => {
  const map = {
    kind: 'ConfigMap',
    apiVersion: 'v1',
    metadata: { name: 'c', namespace: 'b' },
    data: { greeting: 'hush-data' },
  };
  const story = new Story()
    .create(0, pod('a/p', 'privileged'), { id: 'same' })
    .create(1, map, { id: 'same' })
    .create(2, pod('a/other'), { id: 'same-but-longer' });
  story.log.events.push(story.log.events[0]);
  const { store, db } = story.analyzed();
  const { matches } = explain(store, 'same');
  expect(matches.map((it) => [it.resource, it.scenarios[0].verdict])).toEqual([
    ['pods', 'deny'],
    ['configmaps', 'allow'],
  ]);
  expect(matches[1].object.data).toEqual({ greeting: '***' });
  expect(explain(store, 'same', { since: micros(1) }).matches).toHaveLength(1);
  expect(explain(store, 'same', { namespaces: ['a'], scenarios: ['restricted'] }).matches).toMatchObject([
    { scenarios: [{ scenario: 'restricted' }] },
  ]);
  expect(await cli(['explain', 'sam', '--db', db])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no write has the id "sam"'),
  });
});

test('masks private values in the object, in injections and in what a policy says, and calls no webhook', async () => {
  const container = {
    env: [{ name: 'PASSWORD', value: 'hush-env' }],
    args: ['--token=hush-arg'],
    command: ['sh', 'hush-command'],
  };
  const metadata = { annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(container) } };
  const patch = [{ op: 'add', path: '/spec/containers/0/env/-', value: { name: 'KEY', value: 'hush-injected' } }];
  const annotations = {
    'patch.webhook.admission.k8s.io/round_0_index_0': JSON.stringify({
      configuration: 'mesh',
      webhook: 'inject.example',
      patch,
    }),
  };
  const apiVersion = 'admissionregistration.k8s.io/v1';
  const rules = [{ operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] }];
  const validations = [
    {
      expression: 'object.spec.containers.size() > 1',
      messageExpression: "'saw ' + object.spec.containers[0].env[0].value",
    },
  ];
  const webhooks = [
    {
      name: 'gate.example',
      rules,
      clientConfig: { service: { name: 'gate', namespace: 'a' } },
      sideEffects: 'None',
      admissionReviewVersions: ['v1'],
    },
  ];
  const files = {
    policy: [
      {
        kind: 'ValidatingAdmissionPolicy',
        apiVersion,
        metadata: { name: 'p' },
        spec: { matchConstraints: { resourceRules: rules }, validations },
      },
    ],
    hook: [{ kind: 'ValidatingWebhookConfiguration', apiVersion, metadata: { name: 'gate' }, webhooks }],
  };
  const story = new Story()
    .create(0, namespace('a'))
    .create(1, pod('a/p', 'hardened', { container, metadata }), { annotations });
  const { store, db } = story.analyzed('-s policy -s hook', files);
  const [match] = explain(store, 'id-1').matches;
  expect(match.injections).toEqual([
    {
      configuration: 'mesh',
      webhook: 'inject.example',
      changes: [{ op: 'add', path: 'spec.containers[0].env["-"]', value: { name: 'KEY', value: '***' } }],
    },
  ]);
  expect(match.scenarios[0]).toMatchObject({
    message: expect.stringMatching(/saw \*\*\*$/),
    causes: [{ fields: [{ path: 'spec.containers' }] }],
  });
  expect(stepOf(match.scenarios[1], 'ValidatingAdmissionWebhook').message).toBe(
    'The webhook gate/gate.example is not called to answer a question.',
  );
  expect(JSON.stringify(match) + (await cli(['explain', 'id-1', '--db', db])).stdout).not.toContain('hush');
});

test.each([
  [
    { spec: { template: { sidecar: { args: ['x'], command: ['run', 'x'] } } } },
    { spec: { template: { sidecar: { args: ['***'], command: ['run', '***'] } } } },
  ],
  [{ spec: { env: { A: 'x' }, command: 'run x' } }, { spec: { env: { A: '***' }, command: '***' } }],
  [{ metadata: { name: 'x', managedFields: [] } }, { metadata: { name: 'x' } }],
])('masks by place: %j', (object, shown) => expect(masked(object)).toEqual(shown));

test('an item put at the head of a list is the only change, and a changed secret shows as changed', () => {
  const app = (value) => ({ name: 'app', env: [{ name: 'A', value }] });
  expect(changesBetween({ containers: [app('one')] }, { containers: [{ name: 'proxy' }, app('two')] })).toEqual([
    { op: 'add', path: 'containers[0]', value: { name: 'proxy' } },
    { op: 'replace', path: 'containers[1].env[0].value', value: '***' },
  ]);
});

test("on the example cluster, each denial's steps end where the full replay did", async () => {
  const db = join(scratchFolder(), 'example.db');
  const scenarios = ['restricted', 'as-is', 'examples/scenarios/quota.yaml', 'examples/scenarios/policy.yaml'].flatMap(
    (it) => ['-s', it],
  );
  await cli(['analyze', 'examples/audit.jsonl.gz', '--state', 'examples/state.yaml', '--db', db, ...scenarios]);
  const store = new Store({ mode: 'read', path: db });
  onTestFinished(() => store.close());
  const denials = [...verdictLines(store, { verdict: 'deny' })];
  const sample = new Map(denials.map((it) => [`${it.scenario} ${it.workload} ${it.plugin}`, it]));
  expect(new Set(denials.map((it) => it.plugin)).size).toBe(3);
  for (const { id, scenario, plugin, message } of sample.values()) {
    const [passage] = explain(store, id, { scenarios: [scenario] }).matches[0].scenarios;
    expect(passage.steps.at(-1)).toMatchObject({ plugin, outcome: 'denied', message });
  }
}, 60_000);

test('after history has expired, what is left is explained from the state that was kept', async () => {
  const { db } = new Story()
    .create(0, enforcing('a', 'restricted'))
    .update(10, namespace('a', { team: 'kept' }))
    .create(100, pod('a/p', 'privileged'))
    .analyzed();
  const [store, pool, calls] = [new Store({ mode: 'update', path: db }), new Pool(1), serveCalls(new Map())];
  onTestFinished(() => Promise.all([store.close(), calls.close(), pool.close()]).then());
  const [whole, { weakenings }] = [explain(store, 'id-100'), buildHistory(store, {})];
  await expire({ pool, store, cluster: 'default', scenarios: store.inputs.scenarios(), calls }, micros(50));
  expect(whole.matches[0].namespaceLabels.labels).toEqual({ team: 'kept' });
  expect([explain(store, 'id-100'), explain(store, 'id-10').matches]).toEqual([whole, []]);
  expect(buildHistory(store, {}).weakenings).toEqual([{ ...weakenings[0], admittedCount: 1 }]);
});

test("the API's own refusal of a mutated object is the last step", () => {
  const limits = [{ type: 'Container', default: { cpu: '1' } }];
  const range = { kind: 'LimitRange', apiVersion: 'v1', metadata: { name: 'low', namespace: 'a' }, spec: { limits } };
  const greedy = pod('a/p', 'hardened', { container: { resources: { requests: { cpu: '2' } } } });
  const { store } = new Story()
    .create(0, namespace('a'))
    .create(1, greedy)
    .analyzed('-s limits', { limits: [range] });
  const [{ steps, code }] = explain(store, 'id-1').matches[0].scenarios;
  expect([code, steps.at(-1).plugin, steps.at(-1).outcome]).toEqual([422, 'Validation', 'denied']);
});
