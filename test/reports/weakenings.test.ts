import { describe, expect, test } from 'vitest';
import { buildHistory } from '../../reports/history/index.ts';
import { enforcing, micros, namespace, PSS, pod, Story, stamp } from '../support/story.ts';

const enforced = (level) => ({ annotations: { [`${PSS}enforce-policy`]: `${level}:latest` } });
const label = (level) => ({ metadata: { labels: { [`${PSS}enforce`]: level } } });
const brief = ({ namespace, object, changes, seconds, to, by, admitted }) =>
  [
    namespace || object,
    changes.join('; '),
    `${seconds}${to ? '' : '+'} s`,
    by?.user,
    ...admitted.map((it) => it.pod),
  ].join(' | ');

function historyOf(story, ...args) {
  const { store } = story.analyzed(...args);
  const history = buildHistory(store, {});
  return { store, history, sure: history.weakenings.map(brief), possible: history.possibleWeakenings.map(brief) };
}

describe('a label', () => {
  test('lifted and put back names both identities, and only the pods that needed it', () => {
    const story = new Story()
      .create(0, enforcing('pay', 'restricted'))
      .create(5, pod('pay/before'))
      .patch(100, enforcing('pay', 'privileged'), label('privileged'), { user: 'dave', as: 'breakglass' })
      .create(110, pod('pay/capture', 'privileged'), { user: 'dave' })
      .create(115, pod('pay/harmless'))
      .create(116, pod('pay/rehearsal', 'privileged'), { query: '?dryRun=All' })
      .patch(120, enforcing('pay', 'baseline'), label('baseline'))
      .create(130, pod('pay/root', 'root'))
      .patch(160, enforcing('pay', 'restricted'), label('restricted'), { user: 'erin' })
      .create(170, pod('pay/after'));
    const { store, history, sure, possible } = historyOf(story);
    expect([sure, possible]).toEqual([
      ['pay | enforce: restricted -> privileged | 60 s | breakglass | capture | root'],
      [],
    ]);
    expect(history.weakenings[0]).toMatchObject({
      ...{ kind: 'label', from: stamp(100), to: stamp(160), id: 'id-100', admittedCount: 2 },
      ...{ by: { user: 'breakglass', impersonator: 'dave' }, restoredBy: { user: 'erin' } },
    });
    const periods = history.levels[0].periods.map(({ enforce, from }) => [enforce, from]);
    expect(periods).toEqual([
      ['restricted', stamp(0)],
      ['privileged', stamp(100)],
      ['baseline', stamp(120)],
      ['restricted', stamp(160)],
    ]);

    // A range narrows which weakenings are listed, and never what is said of one.
    expect(buildHistory(store, { since: micros(150) }, { questions: ['weakenings'] }).weakenings).toEqual(
      history.weakenings,
    );
    expect(buildHistory(store, { since: micros(160) }).weakenings).toEqual([]);
    expect(buildHistory(store, {}, { at: micros(99) }).weakenings).toEqual([]);
  });

  test('is weakened by removal, an older pin and a lower audit level, and not by a pin to the present', () => {
    const pinned = (name, version) =>
      namespace(name, { [`${PSS}enforce`]: 'baseline', [`${PSS}enforce-version`]: version });
    const story = new Story();
    for (const [n, name] of ['bare', 'old', 'now'].entries()) story.create(n, enforcing(name, 'baseline'));
    story
      .create(3, namespace('audited', { [`${PSS}audit`]: 'restricted' }))
      .create(4, namespace('promoted', { [`${PSS}warn`]: 'restricted' }))
      .update(10, namespace('bare'))
      .update(11, pinned('old', 'v1.22'))
      .update(12, pinned('now', 'v1.34'))
      .update(13, namespace('audited'))
      .update(14, enforcing('promoted', 'restricted'))
      .remove(30, namespace('bare'))
      .create(50, pod('now/last'));
    expect(historyOf(story).sure).toEqual([
      'audited | audit: restricted -> privileged | 37+ s | alice',
      'old | enforce: baseline -> baseline:v1.22 | 39+ s | alice',
      'bare | enforce: baseline -> privileged | 20 s | alice',
    ]);
  });

  test('is not taken from a dump that is newer than the log', () => {
    const old = { creationTimestamp: stamp(-9000), uid: 'u', resourceVersion: '9000' };
    const dump = [
      ...['seen', 'unseen', 'relabelled'].map((name) => enforcing(name, 'privileged', old)),
      enforcing('raised', 'restricted', old),
      namespace('young', {}, { ...old, creationTimestamp: stamp(500) }),
    ];
    const story = new Story()
      .create(0, pod('seen/a'), enforced('restricted'))
      .patch(10, enforcing('seen', 'privileged'), label('privileged'))
      .patch(20, enforcing('unseen', 'privileged'), label('privileged'))
      .patch(30, enforcing('raised', 'baseline'), label('baseline'))
      .patch(35, enforcing('relabelled', 'privileged'), { metadata: { labels: { team: 'a' } } })
      .patch(40, enforcing('raised', 'restricted'), label('restricted'));
    const { history, sure, possible } = historyOf(story, '--state dump', { dump });
    expect(sure).toEqual(['seen | enforce: restricted -> privileged | 30+ s | alice']);
    expect(possible).toEqual([
      'raised | enforce: unknown -> baseline | 10 s | alice',
      'unseen | enforce: unknown -> privileged | 20+ s | alice',
    ]);
    expect(history.levels.map((it) => [it.namespace, ...it.periods.map(({ enforce }) => enforce)].join(' '))).toEqual([
      'raised unknown baseline restricted',
      'seen restricted privileged',
      'unseen unknown privileged',
      'relabelled privileged',
      'young privileged',
    ]);
  });

  test('shows in annotations alone, whatever the plugin cache lags by', () => {
    const level = 'Metadata';
    const story = new Story()
      .create(0, pod('pay/a'), { level, ...enforced('restricted') })
      .patch(10, namespace('pay'), {}, { level, user: 'dave' })
      .create(10.1, pod('pay/stale'), { level, ...enforced('restricted') })
      .create(20, pod('pay/b'), { level, ...enforced('privileged') })
      .patch(70, namespace('pay'), {}, { level })
      .create(80, pod('pay/c'), { level, ...enforced('restricted') })
      .create(90, pod('gap/a'), { level, ...enforced('baseline') })
      .create(95, pod('gap/b'), { level, ...enforced('privileged') });
    const { history, sure, possible } = historyOf(story);
    expect(sure).toEqual([
      'gap | enforce: baseline -> privileged | 0+ s |  | b',
      'pay | enforce: restricted -> privileged | 60 s | dave | b',
    ]);
    expect(possible).toEqual([]);
    expect(history.coverage.caveats).toContainEqual(expect.stringMatching(/^3 pods cannot be judged in full/));
  });

  test("falls back to the cluster's default, which pods show", () => {
    const story = new Story()
      .create(0, enforcing('a', 'baseline'))
      .update(10, namespace('a'))
      .create(30, pod('a/p'), enforced('restricted'));
    expect(historyOf(story).sure).toEqual([]);
  });
});

describe('rules', () => {
  const apiVersion = 'admissionregistration.k8s.io/v1';
  const rule = (...operations) => ({ operations, apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] });
  const except = (...values) => ({ matchExpressions: [{ key: 'team', operator: 'NotIn', values }] });
  const binding = (name, spec = {}) => ({
    ...{ kind: 'ValidatingAdmissionPolicyBinding', apiVersion, metadata: { name } },
    spec: { policyName: 'p', validationActions: ['Deny'], ...spec },
  });
  const policy = (...expressions) => ({
    ...{ kind: 'ValidatingAdmissionPolicy', apiVersion, metadata: { name: 'p' } },
    spec: {
      matchConstraints: { resourceRules: [rule('CREATE')] },
      validations: expressions.map((expression) => ({ expression })),
    },
  });
  const hooks = (...webhooks) => ({
    ...{ kind: 'ValidatingWebhookConfiguration', apiVersion, metadata: { name: 'gate' } },
    webhooks: webhooks.map((it) => ({
      name: 'a.example',
      clientConfig: {},
      rules: [rule('CREATE', 'UPDATE')],
      namespaceSelector: except('x'),
      ...it,
    })),
  });
  const quota = (hard) => ({
    kind: 'ResourceQuota',
    apiVersion: 'v1',
    metadata: { name: 'q', namespace: 'a' },
    spec: { hard },
  });

  test('a quota is weakened until its limit is back, and not by its namespace going', () => {
    const story = new Story()
      .create(0, namespace('a'))
      .create(1, quota({ cpu: '2', memory: '1Gi' }))
      .update(5, quota({ cpu: '1500m', memory: '1024Mi' }))
      .update(10, quota({ cpu: '8' }))
      .create(12, pod('a/big'))
      .update(15, quota({ cpu: '1' }))
      .update(20, quota({ cpu: '1', memory: '1Gi' }))
      .remove(30, quota({}), { user: 'bob' })
      .create(35, quota({ cpu: '1', memory: '1Gi' }))
      .update(40, namespace('a', {}, { deletionTimestamp: stamp(40), finalizers: ['x'] }))
      .remove(41, quota({}));
    expect(historyOf(story).sure).toEqual([
      'a | deleted | 5 s | bob',
      'a | cpu: 1500m -> 8; memory: 1024Mi -> no limit | 10 s | alice | big',
    ]);
  });

  test('a policy and its bindings', () => {
    const story = new Story()
      .create(0, policy('1 < 2', '2 < 3'))
      .create(1, binding('b'))
      .create(2, binding('soft', { validationActions: ['Warn'] }))
      .update(3, binding('soft'))
      .update(10, binding('b', { validationActions: ['Audit'] }))
      .create(11, pod('any/one'))
      .update(20, binding('b'))
      .update(30, policy('1 < 2'))
      .update(40, policy('0 < 2', '2 < 3'))
      .remove(50, binding('older-than-the-log'))
      .update(60, binding('also-older'));
    const { store, sure, possible } = historyOf(story);
    expect(sure).toEqual([
      'ValidatingAdmissionPolicyBinding/older-than-the-log | deleted | 10+ s | alice',
      'ValidatingAdmissionPolicy/p | dropped validation 2 < 3 | 10 s | alice',
      'ValidatingAdmissionPolicyBinding/b | dropped action Deny; dropped action Warn | 10 s | alice | one',
    ]);
    expect(possible).toEqual([
      'ValidatingAdmissionPolicyBinding/also-older | changed, and no input shows it before | 0+ s | alice',
      'ValidatingAdmissionPolicy/p | dropped validation 1 < 2 | 20+ s | alice',
    ]);
    expect(buildHistory(store, { namespaces: ['any'] }).totals.weakenings).toBe(3);
  });

  test('a webhook, and a label that takes a namespace out of its reach', () => {
    const story = new Story()
      .create(0, hooks({}))
      .create(1, namespace('a', { team: 'a' }))
      .update(5, hooks({ clientConfig: { caBundle: 'bmV3' }, rules: [rule('*')] }))
      .update(10, hooks({ failurePolicy: 'Ignore', rules: [rule('*')], namespaceSelector: except('x', 'y') }))
      .update(20, hooks({ rules: [rule('*')] }))
      .update(30, namespace('a', { team: 'x' }), { user: 'bob' })
      .update(35, namespace('a', { team: 'b' }))
      .update(40, hooks({ rules: [rule('UPDATE')] }))
      .update(45, hooks())
      .update(50, hooks({ rules: [rule('*')] }));
    expect(historyOf(story).sure.map((it) => it.replace('ValidatingWebhookConfiguration/gate | ', ''))).toEqual([
      'webhook a.example: removed | 5 s | alice',
      'webhook a.example: no longer matches * core/pods | 10 s | alice',
      'a | dropped webhook a.example | 5 s | bob',
      'webhook a.example: dropped failurePolicy Fail; webhook a.example: added namespaceSelector team NotIn y | 10 s | alice',
    ]);
  });
});
