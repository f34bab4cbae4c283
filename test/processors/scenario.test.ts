import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadScenario, parseScenario } from '../../processors/scenario/load.ts';
import { matchesPattern } from '../../processors/scenario/scenario.ts';
import { folder } from '../support/recording.ts';

const HEAD = 'apiVersion: kube-whatif/v1\nkind: Scenario\nspec:\n';
const QUOTA = 'apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: q, namespace: shop}\nspec:\n  hard:\n';
const NAMESPACE = 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n';
const CONFIGURATION =
  'apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins:\n- name: PodSecurity\n';
const POLICY = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: p}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
  validations:
`;

describe('a bad scenario gets one sentence with the file, the line and the nearest word', () => {
  test.each([
    [`${HEAD}  podSecurty: {}`, /^s:4: spec.podSecurty is not a known field; did you mean podSecurity\?$/],
    [
      `${HEAD}  podSecurity:\n    enforce: restriced`,
      /^s:5: .*unknown level "restriced"; did you mean "restricted"\?$/,
    ],
    [`${HEAD}  podSecurity:\n    enforce: baseline\n    version: 1.34`, /^s:6: .*such as v1.34/],
    [
      `${HEAD}  enableAdmissionPlugins:\n  - AlwaysDeny\n  - AlwaysPullImage`,
      /^s:6: .*did you mean "AlwaysPullImages"\?$/,
    ],
    [`${HEAD}  remove: [{kind: ResourceQuota, name: q}]`, /^s:4: spec.remove\[0\].namespace must be a string/],
    [`${QUOTA}    pods: 3\n    requests.cpu: lots`, /^s:7: ResourceQuota q: spec.hard.requests.cpu must be a quantity/],
    [`${QUOTA}    request.cpu: 1`, /^s:6: .*did you mean "requests.cpu"\?$/],
    [QUOTA.replace('Quota', 'Quotas'), /^s:2: .*did you mean "ResourceQuota"\?$/],
    [
      `---\n# nothing\n---\n${POLICY}  - expression: "true"\n  - expression: "object.spec.("`,
      /^s:11: .*spec.validations\[1\].expression.*column/,
    ],
    [
      `${POLICY}  - expression: "true"\n  paramKind: {apiVersion: v1, kind: ConfigMap}`,
      /needs a binding, or exactly one ConfigMap/,
    ],
    [`${CONFIGURATION}  path: /etc/passwd`, /^s:5: .*names a file, which a scenario sent over HTTP may not do/],
    [`${NAMESPACE}  lables: {a: b}`, /^s:5: .*metadata.lables is not a known field; did you mean labels\?$/],
    [`${NAMESPACE}labels: {a: b}`, /^s:5: Namespace shop: labels is not a known field/],
    [`${NAMESPACE}  labels: {a: 1}`, /^s:5: .*metadata.labels.a must be a string/],
    [`${QUOTA.replace('shop', '3')}    pods: 3`, /^s:3: .*metadata.namespace must be a string/],
    ['apiVersion: v1\nkind: LimitRange\nmetadata: {name: a}\nspc: {}', /^s:4: .*did you mean spec\?$/],
    [
      'apiVersion: admissionregistration.k8s.io/v1\nkind: MutatingWebhookConfiguration\nmetadata: {name: a}\nwebhook: []',
      /^s:4: .*did you mean webhooks\?$/,
    ],
    [
      'apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata: {name: a}\nallowExpansion: true',
      /^s:4: .*did you mean allowVolumeExpansion\?$/,
    ],
    ['apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: 3}', /^s:1: Pod a: .*wrong type/],
    [`${HEAD}  remove: [{apiVersion: v1, kind: LimitRanges, name: a}]`, /^s:4: .*did you mean "LimitRange"\?$/],
    ['a: [1\nb: 2', /^s:\d: not valid YAML/],
    [`${'['.repeat(200_000)}${']'.repeat(200_000)}`, /nests more than 200 levels/],
    ['a: &a [*a]', /nests more than 200 levels|not valid YAML/],
    ['just words', /^s:1: expected a Kubernetes object/],
    ['# only a comment', /^s is empty/],
    [
      `a: &a [${'x,'.repeat(99)}]\nb: &b [${'*a,'.repeat(99)}]\nc: &c [${'*b,'.repeat(99)}]\nd: [${'*c,'.repeat(99)}]`,
      /aliases expand/,
    ],
  ])('%#', (text, message) => {
    expect(() => parseScenario(text, 's')).toThrow(message);
  });
});

test('a scenario reads alike however it was saved', () => {
  const text = `${QUOTA}    pods: 3\n`;
  const json = {
    apiVersion: 'v1',
    kind: 'ResourceQuota',
    metadata: { name: 'q', namespace: 'shop' },
    spec: { hard: { pods: 3 } },
  };
  const { cwd } = folder({
    'plain.yaml': text,
    'windows.yaml': `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'powershell.yaml': Buffer.from(`\ufeff${text}`, 'utf16le'),
    'helm.yaml': `---\n# Source: chart/templates/empty.yaml\n---\n# Source: chart/templates/quota.yaml\n${text}---\n`,
    'list.json': { apiVersion: 'v1', kind: 'List', items: [json] },
    'chart/templates/quota.yml': text,
    'chart/NOTES.txt': 'not a manifest',
  });
  const [plain, ...others] = ['plain.yaml', 'windows.yaml', 'powershell.yaml', 'helm.yaml', 'list.json', 'chart'].map(
    (name) => loadScenario(join(cwd, name)),
  );
  expect(plain).toMatchObject({
    name: 'plain',
    manifests: [{ resource: 'resourcequotas', namespace: 'shop', name: 'q' }],
  });
  for (const other of others) expect(other.manifests).toEqual(plain.manifests);
});

test('a configuration is read from beside its scenario', () => {
  const { cwd } = folder({
    'a/s.yaml': `${CONFIGURATION}  path: levels.yaml`,
    'a/levels.yaml':
      'apiVersion: pod-security.admission.config.k8s.io/v1\nkind: PodSecurityConfiguration\ndefaults: {enforce: baseline}',
  });
  expect(loadScenario(join(cwd, 'a/s.yaml')).flags.configuration).toMatchObject({
    PodSecurity: { defaults: { enforce: 'baseline' } },
  });
});

test('what the loader takes for granted is listed, and a Secret keeps no value', () => {
  const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: s, namespace: shop}\nstringData: {password: hunter22}';
  const scenario = parseScenario(
    [`${POLICY}  - expression: "true"`, `${QUOTA.replace(', namespace: shop', '')}    pods: 1`, secret].join('\n---\n'),
    's',
  );
  expect(scenario.assumptions).toEqual([
    expect.stringContaining('bound to everything'),
    expect.stringContaining('every namespace'),
  ]);
  expect(JSON.stringify(scenario)).not.toContain('hunter22');
});

test('an empty namespace, as a template may render it, is none', () => {
  const { manifests } = parseScenario(`${QUOTA.replace('shop', '""')}    pods: 1`, 's');
  expect(manifests[0].namespace).toBe('*');
});

test.each([
  ['shop-*', 'shop-web', true],
  ['shop-*', 'shop', false],
  ['*-prod', 'a-prod', true],
  ['a*b*a', 'aba', true],
  ['ab*ba', 'aba', false],
  ['*', '', false],
  ['a.b', 'axb', false],
])('the pattern %s against %j is %s', (pattern, name, matches) => {
  expect(matchesPattern(pattern, name)).toBe(matches);
});
