import { describe, expect, test } from 'vitest';
import { fakeContext, fakeRequest, manifest, pod, UNSEEN } from '../support.ts';
import { judge, mutated, pluginNamed } from './judge.ts';

const account = (name, fields) => manifest('v1', 'ServiceAccount', name, fields);
const priorityClass = (name, fields) => manifest('scheduling.k8s.io/v1', 'PriorityClass', name, fields);
const shop = (annotations) => manifest('v1', 'Namespace', 'shop', { metadata: { annotations } });
const MIRROR = { annotations: { 'kubernetes.io/config.mirror': 'x' } };
const CLUSTER = [
  shop({
    'scheduler.alpha.kubernetes.io/node-selector': 'pool=a',
    'scheduler.alpha.kubernetes.io/tolerationsWhitelist': '[{"key":"gpu","operator":"Exists"}]',
  }),
  account('default'),
  account('strict', { metadata: { annotations: { 'kubernetes.io/enforce-mountable-secrets': 'true' } } }),
  priorityClass('batch', { value: 7, preemptionPolicy: 'Never' }),
  manifest('node.k8s.io/v1', 'RuntimeClass', 'vm', {
    overhead: { podFixed: { cpu: '250m' } },
    scheduling: { nodeSelector: { pool: 'vm' } },
  }),
];
const apart = (topologyKey) => ({
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey }] } },
});

test.each([
  ['AlwaysAdmit', pod(), 'allow'],
  ['AlwaysDeny', pod(), '403 admission control is denying all modifications'],
  [
    'ServiceAccount',
    pod({ serviceAccountName: 'ci' }),
    '403 error looking up service account shop/ci: serviceaccount "ci" not found',
  ],
  ['ServiceAccount', pod({}, MIRROR), 'allow'],
  ['ServiceAccount', pod({ imagePullSecrets: [{ name: 's' }] }, MIRROR), '403 a mirror pod may not reference secrets'],
  [
    'ServiceAccount',
    pod({ serviceAccountName: 'strict', imagePullSecrets: [{ name: 's' }] }),
    '403 imagePullSecrets[0].name="s" is not allowed because service account strict does not reference that imagePullSecret',
  ],
  ['Priority', pod({ priorityClassName: 'system-node-critical' }), 'allow'],
  ['Priority', pod({ priorityClassName: 'gone' }), '403 no PriorityClass with name gone was found'],
  [
    'Priority',
    pod({ priorityClassName: 'batch', priority: 0 }),
    '403 the integer value of priority (0) must not be provided in pod spec; priority admission controller computed 7 from the given PriorityClass name',
  ],
  [
    'Priority',
    pod({ preemptionPolicy: 'Never' }),
    '403 the string value of PreemptionPolicy (Never) must not be provided in pod spec; priority admission controller computed PreemptLowerPriority from the given PriorityClass name',
  ],
  ['RuntimeClass', pod({ runtimeClassName: 'vm', overhead: { cpu: '0.25' } }), 'allow'],
  ['RuntimeClass', pod({ runtimeClassName: 'gone' }), '403 pod rejected: RuntimeClass "gone" not found'],
  [
    'RuntimeClass',
    pod({ runtimeClassName: 'vm', overhead: { cpu: '1' } }),
    "403 pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead",
  ],
  [
    'RuntimeClass',
    pod({ overhead: { cpu: '1' } }),
    '403 pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead',
  ],
  [
    'RuntimeClass',
    pod({ runtimeClassName: 'vm', nodeSelector: { pool: 'a' } }),
    '403 conflict: runtimeClass.scheduling.nodeSelector[pool] = vm; pod.spec.nodeSelector[pool] = a',
  ],
  [
    'PodNodeSelector',
    pod({ nodeSelector: { pool: 'b' } }, { name: '', generateName: 'web-' }),
    '403 pods is forbidden: pod node label selector conflicts with its namespace node label selector',
  ],
  ['PodTolerationRestriction', pod({ tolerations: [{ key: 'gpu', value: 'yes' }] }), 'allow'],
  [
    'PodTolerationRestriction',
    pod({ resources: { requests: { cpu: '1' } } }),
    '500 pod tolerations (possibly merged with namespace default tolerations) conflict with its namespace whitelist',
  ],
  ['LimitPodHardAntiAffinityTopology', pod(apart('kubernetes.io/hostname')), 'allow'],
  [
    'LimitPodHardAntiAffinityTopology',
    pod(apart('rack')),
    '403 affinity.PodAntiAffinity.RequiredDuringScheduling has TopologyKey rack but only key kubernetes.io/hostname is allowed',
  ],
])('%s: %#', (plugin, object, expected) => expect(judge(plugin, { object }, CLUSTER)).toBe(expected));

describe('ServiceAccount', () => {
  test('mounts one token volume, also when it runs twice, and copies pull secrets', () => {
    const objects = [account('default', { imagePullSecrets: [{ name: 'registry' }] })];
    const once = mutated('ServiceAccount', { object: pod() }, objects);
    expect(once.spec).toMatchObject({
      serviceAccountName: 'default',
      imagePullSecrets: [{ name: 'registry' }],
      volumes: [{ name: 'kube-api-access-xxxxx' }],
      containers: [{ volumeMounts: [{ name: 'kube-api-access-xxxxx', readOnly: true }] }],
    });
    expect(mutated('ServiceAccount', { object: once }, objects)).toEqual(once);
  });

  test("lets the pod's choice about the token win over the account's", () => {
    const volumesOf = (spec) =>
      mutated('ServiceAccount', { object: pod(spec) }, [account('default', { automountServiceAccountToken: false })])
        .spec.volumes;
    expect(volumesOf({})).toBeUndefined();
    expect(volumesOf({ automountServiceAccountToken: true })).toHaveLength(1);
  });

  test('takes an unseen account to exist only if it is the default or was really accepted', () => {
    const answer = (serviceAccountName, recorded) =>
      judge('ServiceAccount', { object: pod({ serviceAccountName }) }, [], {
        unseen: ['serviceaccounts'],
        context: { recorded },
      });
    expect([answer('default'), answer('ci', 'passed'), answer('ci')]).toEqual(['allow', 'allow', 'unknown']);
  });
});

test('Priority gives a pod the lowest default class, keeps it on update, and allows one default', () => {
  const classes = [
    priorityClass('a', { value: 9, globalDefault: true }),
    priorityClass('b', { value: 3, globalDefault: true }),
  ];
  const old = mutated('Priority', { object: pod() }, classes);
  expect(old.spec).toMatchObject({ priorityClassName: 'b', priority: 3, preemptionPolicy: 'PreemptLowerPriority' });
  expect(mutated('Priority', { object: pod(), old }).spec.priority).toBe(3);
  expect(judge('Priority', { object: classes[0] }, [classes[1]])).toBe(
    '403 PriorityClass b is already marked as default. Only one default can exist',
  );
  expect(judge('Priority', { object: classes[1], old: classes[1] }, [classes[1]])).toBe('allow');
});

test("PodNodeSelector falls back on the cluster's selector, and holds the result to the namespace's list", () => {
  const settings = (list) => ({
    configuration: { podNodeSelectorPluginConfig: { clusterDefaultNodeSelector: 'pool=spot', shop: list } },
  });
  expect(mutated('PodNodeSelector', { object: pod() }, [shop()], settings('pool=spot,a=b')).spec.nodeSelector).toEqual({
    pool: 'spot',
  });
  expect(judge('PodNodeSelector', { object: pod() }, [shop()], settings('a=b'))).toBe(
    '403 pod node label selector labels conflict with its namespace whitelist',
  );
});

test('tolerations are added only where the pod has none that would do', () => {
  const keysOf = (plugin, spec) => mutated(plugin, { object: pod(spec) }).spec.tolerations.map(({ key }) => key);
  const unreachable = 'node.kubernetes.io/unreachable';
  expect(keysOf('DefaultTolerationSeconds', { tolerations: [{ key: unreachable }] })).toEqual([
    unreachable,
    'node.kubernetes.io/not-ready',
  ]);
  expect(keysOf('DefaultTolerationSeconds', { tolerations: [{ operator: 'Exists' }] })).toEqual([undefined]);
  const gpu = { resources: { requests: { cpu: '1', 'z.com/gpu': '1', 'a.com/nic': '1', 'kubernetes.io/own': '1' } } };
  expect(keysOf('ExtendedResourceToleration', { containers: [gpu, gpu] })).toEqual(['a.com/nic', 'z.com/gpu']);
});

test('AlwaysPullImages acts on creates and on updates that bring a new image', () => {
  const running = (image) => pod({ containers: [{ image, imagePullPolicy: 'Never' }] });
  const policyOf = (request) => mutated('AlwaysPullImages', request).spec.containers[0].imagePullPolicy;
  expect(policyOf({ object: running('a') })).toBe('Always');
  expect(policyOf({ object: running('a'), old: running('a') })).toBe('Never');
  expect(policyOf({ object: running('b'), old: running('a') })).toBe('Always');
  expect(judge('AlwaysPullImages', { object: running('a'), old: UNSEEN })).toBe('unknown');
});

test('PodTopologyLabels is on from v1.35, or by its gate', () => {
  const labels = { 'topology.kubernetes.io/zone': 'east-1' };
  const nodes = [manifest('v1', 'Node', 'one', { metadata: { labels: { ...labels, other: 'x' } } })];
  const settings = [{ minor: 34 }, { minor: 35 }, { featureGates: { PodTopologyLabelsAdmission: true } }];
  const copied = settings.map(
    (each) => mutated('PodTopologyLabels', { object: pod({ nodeName: 'one' }) }, nodes, each).metadata.labels,
  );
  expect(copied).toEqual([undefined, labels, labels]);
});

test.each([
  ['ServiceAccount', 'serviceAccountName'],
  ['RuntimeClass', 'runtimeClassName'],
])('%s validates against a partial dump, and refuses only a name that a later mutator set', (name, field) => {
  const handler = pluginNamed(name).create({ minor: 34, featureGates: {} });
  const [context, object] = [fakeContext(), pod({ [field]: 'undumped' })];
  const request = fakeRequest({ object });
  handler.mutate(request, context);
  expect(handler.validate(request, context)).toBeUndefined();
  object.spec[field] = 'injected';
  expect(handler.validate(request, context).message).toMatch(/"injected" not found$/);
});
