// These plugins are newer than the server that the differential tests run, so the expectations follow upstream's source.
import { expect, test } from 'vitest';
import { manifest, pod } from '../support.ts';
import { judge } from './judge.ts';

const cpu = (amount) => ({ resources: { requests: { cpu: amount } } });
const node = (status, labels) => [manifest('v1', 'Node', 'one', { metadata: { labels }, status })];
const resize = (specOf, from = '1', to = '2') => {
  const [old, object] = [from, to].map((amount) => ({
    ...pod({ nodeName: 'one', ...specOf(amount) }),
    status: { qosClass: 'Guaranteed' },
  }));
  return { old, object, subresource: 'resize' };
};
const ofContainer = (amount) => ({ containers: [cpu(amount)] });
const ofInit = (amount) => ({ initContainers: [cpu(amount)] });
const ofSidecar = (amount) => ({ initContainers: [{ ...cpu(amount), restartPolicy: 'Always' }] });
const lacks = (features) => `403 pod update requires features ${features} which are not available on node "one"`;
const POD_LEVEL = 'InPlacePodLevelResourcesVerticalScaling';
const INIT = 'InPlacePodVerticalScalingInitContainers';

test.each([
  [resize(cpu), [], { minor: 36 }, lacks(POD_LEVEL)],
  [resize(cpu), [POD_LEVEL], { minor: 36 }, 'allow'],
  [resize(cpu, '1', '1000m'), [], { minor: 36 }, 'allow'],
  [resize((amount) => ({ ...cpu(amount), nodeName: '' })), [], { minor: 36 }, 'allow'],
  [resize((amount) => ({ ...cpu(amount), ...ofInit(amount) })), [], { minor: 36 }, lacks(`${POD_LEVEL}, ${INIT}`)],
  [resize(ofSidecar), [], { minor: 36 }, 'allow'],
  [resize(ofContainer), [], { minor: 36 }, 'allow'],
  [resize(cpu), [], { minor: 35 }, 'allow'],
  [
    resize(ofContainer),
    [],
    { minor: 35, featureGates: { NodeDeclaredFeatures: true } },
    lacks('GuaranteedQoSPodCPUResize'),
  ],
])('NodeDeclaredFeatureValidator: %#', (request, declaredFeatures, settings, expected) => {
  expect(judge('NodeDeclaredFeatureValidator', request, node({ declaredFeatures }), settings)).toBe(expected);
});

test.each([
  [node({ allocatable: { cpu: '2' } }), 36, 'allow'],
  [
    node({ allocatable: { cpu: '1500m' } }),
    36,
    "403 node didn't have enough allocatable resources: cpu, requested: 2000, allocatable: 1500",
  ],
  [
    node({}, { 'kubernetes.io/os': 'windows' }),
    36,
    '403 pod resize is only supported on linux nodes, node "one" is "windows"',
  ],
  [[manifest('v1', 'Node', 'two')], 36, '403 node "one" not found'],
  [[], 36, 'unknown'],
  [[], 35, 'allow'],
])('PodResizeValidator: %#', (nodes, minor, expected) => {
  expect(judge('PodResizeValidator', resize(ofContainer), nodes, { minor })).toBe(expected);
});
