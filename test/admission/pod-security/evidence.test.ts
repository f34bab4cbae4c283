import { describe, expect, test } from 'vitest';
import { MissingEvidence } from '../../../admission/missing-evidence.ts';
import { podSecurity } from '../../../admission/plugins/pod-security.ts';
import { admit, fakeCluster, fakeContext, fakeRequest, manifest, UNSEEN } from '../support.ts';
import { podWith } from './pods.ts';

const prefixed = (entries = {}) =>
  Object.fromEntries(Object.entries(entries).map(([key, value]) => [`pod-security.kubernetes.io/${key}`, value]));
const shop = (labels) =>
  labels ? [manifest('v1', 'Namespace', 'shop', { metadata: { labels: prefixed(labels) } })] : [];

/** `allow`, `unknown`, or the denial from the standard's name on. Without `labels` or `proposed` the namespace is unseen. */
function verdict({ labels, proposed, said, recorded, settings, memories, ...request }) {
  const real = fakeCluster(shop(labels), { unseen: ['namespaces'] });
  const cluster = { ...(proposed ? fakeCluster([], { proposed: shop(proposed) }) : real), real };
  const auditAnnotations = { 'authorization.k8s.io/decision': 'allow', ...prefixed(said) };
  const attributes = fakeRequest({ resource: 'pods', namespace: 'shop', name: 'web', auditAnnotations, ...request });
  try {
    const denial = admit(podSecurity, attributes, fakeContext(cluster, { recorded, memories }), settings);
    return denial?.message.replace('pods "web" is forbidden: violates PodSecurity ', '') ?? 'allow';
  } catch (thrown) {
    if (thrown instanceof MissingEvidence) return 'unknown';
    throw thrown;
  }
}

const HOST = 'host namespaces (hostPID=true, hostIPC=true)';
const DENIED = `"baseline:latest": ${HOST}`;
const baseline = { enforce: 'baseline' };
const open = { 'enforce-policy': 'privileged:latest' };
const bad = podWith('hostPID');

describe('the level in force', () => {
  const ownDefaults = { isProposed: true, configuration: { defaults: baseline } };

  test.each([
    ['the record beats a newer dump', { labels: baseline, said: open }, 'allow'],
    ['the record shows untold defaults', { labels: {}, said: { 'enforce-policy': 'baseline:latest' } }, DENIED],
    [
      'the record stands in for the namespace',
      { said: { 'enforce-policy': 'baseline:v1.30' } },
      `"baseline:v1.30": ${HOST}`,
    ],
    ['the scenario beats the record', { proposed: baseline, said: open }, DENIED],
    [
      'a recorded pin outlives a new level',
      { proposed: baseline, said: { 'enforce-policy': 'restricted:v1.30' } },
      `"baseline:v1.30": ${HOST}`,
    ],
    [
      'other labels leave the record standing',
      { proposed: { warn: 'baseline' }, said: { 'enforce-policy': 'baseline:latest' } },
      DENIED,
    ],
    ['a recorded exemption outlives new labels', { proposed: baseline, said: { exempt: 'user' } }, 'allow'],
    ['but not a new configuration', { labels: {}, said: { exempt: 'user' }, settings: ownDefaults }, DENIED],
    ['new defaults need the labels', { said: open, settings: ownDefaults }, 'unknown'],
    ['a bad label fails closed', { labels: { enforce: 'strict' } }, `"restricted:latest": ${HOST}`],
    ['a pod stripped of its spec is no pass', { labels: baseline, object: { ...bad, spec: null } }, 'unknown'],
    ['nothing shows it', {}, 'unknown'],
    ['nothing shows it, but the pod got in', { recorded: 'passed' }, 'allow'],
    ['nothing shows it, but no level refuses the pod', { object: podWith() }, 'allow'],
    ['nothing shows it, and an old version would', { object: podWith('reservedPorts') }, 'unknown'],
  ])('%s', (_, input, expected) => {
    expect(verdict({ object: bad, ...input })).toBe(expected);
  });

  test('a version newer than the server means its own', () => {
    const input = { object: podWith('lowWaterMark'), labels: { ...baseline, 'enforce-version': 'v1.99' } };
    expect(verdict({ ...input, settings: { minor: 36 } })).toBe(
      '"baseline:v1.99": forbidden sysctls (net.ipv4.tcp_notsent_lowat)',
    );
    expect(verdict({ ...input, settings: { minor: 37 } })).toBe('allow');
  });
});

describe('an update whose old pod is unseen', () => {
  const image = { spec: { containers: [{ name: 'app', image: 'app:1' }] } };

  test.each([
    ['passes anyway', { object: podWith(), patch: image }, 'allow'],
    ['patches labels', { patch: { metadata: { labels: { a: 'b' } } } }, 'allow'],
    [
      'patches labels, new pod unseen',
      { object: UNSEEN, patch: [{ op: 'remove', path: '/metadata/labels/a' }] },
      'allow',
    ],
    ['resizes', { subresource: 'resize' }, 'allow'],
    ['leaves the first generation', { object: { ...bad, metadata: { generation: 1 } } }, 'allow'],
    ['names an image that it may have had', { patch: image, said: open }, 'unknown'],
    ['replaces a whole container', { patch: [{ op: 'replace', path: '/spec/containers/0', value: {} }] }, 'unknown'],
    ['appends a debug container', { patch: [{ op: 'add', path: '/spec/ephemeralContainers/-', value: {} }] }, DENIED],
    ['was examined by the server', { said: { 'enforce-policy': 'restricted:latest' } }, DENIED],
  ])('%s', (_, input, expected) => {
    expect(verdict({ object: bad, old: UNSEEN, proposed: baseline, ...input })).toBe(expected);
  });
});

describe('a pod logged without a body', () => {
  const audited = (standard, list) => ({
    ...open,
    'audit-violations': `would violate PodSecurity "${standard}": ${list}`,
  });
  const ROOT = 'runAsUser=0 (pod must not set runAsUser=0)';
  const NODE = 'restricted volume types (volume "node" uses restricted volume type "hostPath")';
  const bodiless = (input) => verdict({ object: UNSEEN, recorded: 'passed', proposed: baseline, ...input });

  test.each([
    ['nothing recorded', { said: open }, 'unknown'],
    ['passed a stricter level', { said: { 'enforce-policy': 'restricted:latest' } }, 'allow'],
    [
      'passed a laxer level',
      { said: { 'enforce-policy': 'baseline:latest' }, proposed: { enforce: 'restricted' } },
      'unknown',
    ],
    [
      'passed before a check was added',
      { said: { 'enforce-policy': 'restricted:v1.33' }, proposed: { ...baseline, 'enforce-version': 'latest' } },
      'unknown',
    ],
    ['failed the audit of a shared check', { said: audited('restricted:latest', `${HOST}, ${ROOT}`) }, DENIED],
    ['failed only what Restricted adds', { said: audited('restricted:latest', ROOT) }, 'allow'],
    [
      'failed a check that includes one of Baseline',
      { said: audited('restricted:latest', NODE) },
      '"baseline:latest": hostPath volumes (volume "node")',
    ],
    [
      'was refused',
      {
        recorded: { code: 403, message: `pods "web" is forbidden: violates PodSecurity "restricted:latest": ${ROOT}` },
      },
      'allow',
    ],
    ['failed a check that is not known', { said: audited('restricted:latest', 'novelty (detail)') }, 'unknown'],
  ])('%s', (_, input, expected) => {
    expect(bodiless(input)).toBe(expected);
  });

  test('silence is a pass once both the log and the labels show that the level is audited', () => {
    const input = { memories: new Map(), labels: { audit: 'restricted' }, said: open };
    expect(bodiless(input)).toBe('unknown');
    bodiless({ ...input, said: audited('restricted:latest', ROOT) });
    expect(bodiless(input)).toBe('allow');
    expect(bodiless({ ...input, labels: {} })).toBe('unknown');
  });

  test('an update without annotations was skipped, once the log shows that it keeps them', () => {
    const memories = new Map();
    expect(bodiless({ memories, old: UNSEEN })).toBe('unknown');
    bodiless({ memories, said: open });
    expect(bodiless({ memories, old: UNSEEN })).toBe('allow');
  });
});

test.each([
  [{ defaults: { enforce: 'strict' } }, 'defaults.enforce must be one of "privileged", "baseline", "restricted".'],
  [{ defaults: { 'warn-version': 1.3 } }, 'defaults.warn-version must be "latest" or "v1.x".'],
  [{ exemptions: { users: [] } }, 'exemptions.users is not a known field; did you mean usernames?'],
])('the configuration %j is refused', (configuration, message) => {
  expect(() => podSecurity.create({ minor: 34, featureGates: {}, configuration })).toThrow(message);
});
