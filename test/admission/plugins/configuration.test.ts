import { expect, test } from 'vitest';
import { PLUGINS } from '../../../admission/plugins/index.ts';
import { InputError } from '../../../kube/input-error.ts';
import { manifest } from '../support.ts';
import { pluginNamed } from './judge.ts';

const limit = (fields) => ({ limits: [{ type: 'Server', qps: 1, burst: 1, ...fields }] });

test.each([
  ['EventRateLimit', undefined, 'EventRateLimit needs an AdmissionConfiguration with at least one entry in limits.'],
  ['EventRateLimit', 'limits', 'The configuration must be an object.'],
  ['EventRateLimit', limit({ qps: 0 }), 'limits[0].qps must be at least 1.'],
  ['EventRateLimit', limit({ burst: '5' }), 'limits[0].burst must be a whole number.'],
  ['EventRateLimit', limit({ cachesize: 5 }), 'limits[0].cachesize is not a known field; did you mean cacheSize?'],
  [
    'EventRateLimit',
    limit({ type: 'Pod' }),
    'limits[0].type must be one of "Server", "Namespace", "User", "SourceAndObject".',
  ],
  [
    'PodNodeSelector',
    { podNodeSelectorPluginConfig: { shop: 'pool' } },
    'podNodeSelectorPluginConfig.shop must be labels such as pool=general,disk=ssd.',
  ],
  ['PodTolerationRestriction', { whitelist: {} }, 'whitelist must be a list.'],
  [
    'PodTolerationRestriction',
    { default: [{ value: 'a' }] },
    'default[0].operator must be Exists when there is no key.',
  ],
])('bad configuration of %s: %#', (name, configuration, message) => {
  expect(() => pluginNamed(name).create({ minor: 34, featureGates: {}, configuration })).toThrow(
    new InputError(message),
  );
});

const range = (...limits) =>
  manifest('v1', 'LimitRange', 'x', { spec: { limits: limits.map((item) => ({ type: 'Container', ...item })) } });
const annotated = (key, value) =>
  manifest('v1', 'Namespace', 'x', { metadata: { annotations: { [`scheduler.alpha.kubernetes.io/${key}`]: value } } });

test.each([
  [range({ max: { memory: '1GB' } }), 'spec.limits[0].max.memory must be a quantity such as 500m, 2 or 1Gi.'],
  [range({ min: { cpu: -1 } }), 'spec.limits[0].min.cpu must not be negative.'],
  [
    range({ default: { cpu: 2 }, max: { cpu: '1' } }),
    'spec.limits[0].default.cpu must not exceed spec.limits[0].max.cpu.',
  ],
  [range({ defaultRequests: {} }), 'spec.limits[0].defaultRequests is not a known field; did you mean defaultRequest?'],
  [range({ type: 'Pod', default: { cpu: 1 } }), 'spec.limits[0].default may not be set for the type Pod.'],
  [range({}, {}), 'spec.limits[1].type repeats Container.'],
  [range({ maxLimitRequestRatio: { cpu: '500m' } }), 'spec.limits[0].maxLimitRequestRatio.cpu must be at least 1.'],
  [manifest('scheduling.k8s.io/v1', 'PriorityClass', 'x', { value: 2e9 }), 'value must be at most 1000000000.'],
  [
    manifest('node.k8s.io/v1', 'RuntimeClass', 'x', { overhead: { podFixed: { cpu: 'lots' } } }),
    'overhead.podFixed.cpu must be a quantity such as 500m, 2 or 1Gi.',
  ],
  [
    manifest('storage.k8s.io/v1', 'StorageClass', 'x', { allowVolumeExpansion: 'true' }),
    'allowVolumeExpansion must be true or false.',
  ],
  [
    annotated('defaultTolerations', '{'),
    'metadata.annotations.scheduler.alpha.kubernetes.io/defaultTolerations must be a list of tolerations in JSON.',
  ],
])('bad manifest: %#', (object, message) => {
  expect(() => PLUGINS.map((plugin) => plugin.check?.(object))).toThrow(new InputError(message));
});
