import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dumped, folder, namespace, object, pod, Recording, specAt, verdictsOn } from '../support/recording.ts';

const ENFORCE = 'pod-security.kubernetes.io/enforce';
const account = object('v1', 'ServiceAccount', 'default');

describe('missing evidence', () => {
  test('makes a pod without a body unknown, and leaves a lease without one allowed', () => {
    const log = new Recording();
    const blind = log.create(pod('web', specAt('restricted')), { level: 'Metadata' });
    const lease = log.update(object('coordination.k8s.io/v1', 'Lease', 'leader'), { level: 'Metadata' });
    const verdicts = verdictsOn(log);
    expect(verdicts[blind]).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining('level Request') });
    expect(verdicts[lease].verdict).toBe('allow');
  });

  test.each([
    ["'team' in object.metadata.labels", 'unknown'],
    ['!has(object.spec.containers)', 'deny'],
  ])('leaves %s %s when a log store dropped the metadata', (expression, verdict) => {
    const log = new Recording();
    const id = log.create(pod('web', specAt('restricted')), { annotations: { 'kube-whatif/metadata-lost': 'true' } });
    const resourceRules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }];
    const spec = { matchConstraints: { resourceRules }, validations: [{ expression }] };
    const scenario = object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy', 'p', { spec });
    expect(verdictsOn(log, { scenario })[id].verdict).toBe(verdict);
  });

  test('does not hide a patch that touches no container', () => {
    const log = new Recording();
    const label = log.patch(pod('old', specAt('privileged')), { metadata: { labels: { a: 'b' } } });
    expect(verdictsOn(log)[label].verdict).toBe('allow');
  });

  test.each([
    ['a list that is a string', { containers: 'x' }],
    ['a quantity that is none', specAt('restricted', { resources: { requests: { cpu: 'lots' } } })],
  ])('makes a forged body with %s unknown, and judges the rest', (_, spec) => {
    const log = new Recording();
    const [forged, sound] = [log.create(pod('forged', spec)), log.create(pod('web', specAt('baseline')))];
    const scenario = object('v1', 'ResourceQuota', 'cpu', { spec: { hard: { 'requests.cpu': 1 } } });
    const verdicts = verdictsOn(log, { scenario, state: dumped(namespace('shop')) });
    expect([verdicts[forged].verdict, verdicts[sound].verdict]).toEqual(['unknown', 'deny']);
  });
});

describe('the record', () => {
  test.each([
    ['a webhook', 400, 'admission webhook "gate.example.com" denied the request: no', 'ValidatingAdmissionWebhook'],
    [
      'a quota that no input shows',
      403,
      'pods "web" is forbidden: exceeded quota: q, requested: pods=1',
      'ResourceQuota',
    ],
    [
      'a plugin that we do not know',
      403,
      'pods "web" is forbidden: unable to validate against any constraint',
      'UnknownPlugin',
    ],
  ])('keeps a refusal by %s', (_, code, message, plugin) => {
    const log = new Recording();
    const id = log.create(pod('web', specAt('restricted')), { code, message });
    expect(verdictsOn(log)[id]).toMatchObject({ actual: 'deny', verdict: 'deny', plugin, code, message });
  });

  test('keeps a refusal by a policy that no input shows when the scenario adds another', () => {
    const log = new Recording();
    const id = log.refuse(
      pod('web', specAt('restricted')),
      "ValidatingAdmissionPolicy 'old' with binding 'old' denied request: no",
    );
    const resourceRules = [
      { apiGroups: ['apps'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['deployments'] },
    ];
    const spec = { matchConstraints: { resourceRules }, validations: [{ expression: 'true' }] };
    const scenario = object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy', 'new', { spec });
    expect(verdictsOn(log, { scenario })[id].verdict).toBe('deny');
  });

  test('gives way to an earlier plugin that the scenario changes', () => {
    const log = new Recording();
    const id = log.refuse(pod('web', specAt('privileged')), 'exceeded quota: q, requested: pods=1');
    expect(verdictsOn(log)[id].plugin).toBe('PodSecurity');
  });

  test.each([
    [403, 'pods is forbidden: User "bob" cannot create resource "pods"'],
    [409, 'pods "web" already exists'],
    [422, 'Pod "web" is invalid: spec.containers: Required value'],
  ])('gives no verdict to a write that failed with %i outside admission', (code, message) => {
    const log = new Recording();
    log.create(pod('web', specAt('privileged')), { code, message });
    expect(verdictsOn(log)).toEqual({});
  });

  test('holds for each of several scenarios that change mutators', () => {
    const log = new Recording();
    log.create(pod('web', { ...specAt('restricted'), priorityClassName: 'unseen' }));
    const enabling = (name) => ({
      apiVersion: 'kube-whatif/v1',
      kind: 'Scenario',
      spec: { enableAdmissionPlugins: [name] },
    });
    const place = folder({
      log,
      'a.yaml': enabling('AlwaysPullImages'),
      'b.yaml': enabling('ExtendedResourceToleration'),
    });
    expect(place.lines('analyze log -s a.yaml -s b.yaml').map(({ verdict }) => verdict)).toEqual(['allow', 'allow']);
  });
});

describe('state', () => {
  test('has a namespace as it was labelled at each moment', () => {
    const log = new Recording();
    const before = log.create(pod('a', specAt('privileged')));
    log.update(namespace('shop', { [ENFORCE]: 'baseline' }));
    const after = log.create(pod('b', specAt('privileged')));
    const verdicts = verdictsOn(log, { scenario: 'as-is', state: dumped(namespace('shop'), account) });
    expect([verdicts[before].verdict, verdicts[after].verdict]).toEqual(['allow', 'deny']);
  });

  test('has no dumped object before its creation', () => {
    const log = new Recording();
    const early = log.create(pod('a', specAt('restricted')));
    for (const name of ['b', 'c', 'd']) log.create(object('v1', 'ConfigMap', name));
    const late = log.create(pod('e', specAt('restricted')));
    const newer = { ...account, metadata: { ...account.metadata, creationTimestamp: '2026-03-02T10:00:03Z' } };
    const verdicts = verdictsOn(log, { scenario: 'as-is', state: dumped(namespace('shop'), newer) });
    expect([verdicts[early].plugin, verdicts[late].verdict]).toEqual(['ServiceAccount', 'allow']);
  });

  test.each([
    ['1', 'deny'],
    ['100', 'unknown'],
  ])(
    'takes a dumped pod of version %s as the old object only if it is older than the write',
    (resourceVersion, verdict) => {
      const log = new Recording();
      const id = log.update(pod('web', specAt('privileged', { image: 'app:2' })));
      const image = resourceVersion === '1' ? 'app:1' : 'app:2';
      const state = dumped(namespace('shop'), pod('web', specAt('privileged', { image }), { resourceVersion }));
      expect(verdictsOn(log, { state })[id].verdict).toBe(verdict);
    },
  );
});

test('verdicts and findings do not depend on order, splitting, repetition or the number of workers', () => {
  const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url));
  const lines = gunzipSync(example('audit.jsonl.gz')).toString().trim().split('\n');
  const inputs = { 'state.yaml': example('state.yaml'), 'quota.yaml': example('scenarios/quota.yaml') };
  const answers = (files, workers) => {
    const place = folder({ ...inputs, ...files });
    const command = `analyze logs --state state.yaml -s restricted -s quota.yaml -s as-is --workers ${workers}`;
    return { verdicts: place.lines(command), findings: place.json(command).findings };
  };
  const expected = answers({ 'logs/audit.log': lines.join('\n') }, 1);
  expect(expected.verdicts.some(({ plugin }) => plugin === 'ResourceQuota')).toBe(true);

  const shuffled = fc.shuffledSubarray([...lines, ...lines.slice(0, 500)], { minLength: lines.length + 500 });
  const property = fc.property(
    shuffled,
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 2, max: 3 }),
    (all, parts, workers) => {
      const files = Array.from({ length: parts }, (_, n) => [
        `logs/${n}.log`,
        all.filter((_, i) => i % parts === n).join('\n'),
      ]);
      expect(answers(Object.fromEntries(files), workers)).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 8, numRuns: 3, endOnFailure: true });
});
