import { describe, expect, it } from 'vitest';
import { MissingEvidence } from '../../../admission/missing-evidence.ts';
import { validatingAdmissionPolicy as plugin } from '../../../admission/plugins/validating-admission-policy.ts';
import { rule, validating } from '../../support/extensions.ts';
import { admit, fakeCluster, fakeContext, fakeRequest, manifest, pod, UNSEEN } from '../support.ts';

const shop = manifest('v1', 'Namespace', 'shop');
const requiring = (name, expression, binding, spec) =>
  validating(name, { validations: [{ expression }], ...spec }, binding);
const bodiless = fakeRequest({ object: UNSEEN, resource: 'pods', namespace: 'shop', name: 'web' });

/** `allow`, `unknown` or the denial, with what the plugin said on the way. */
function judge(request, { real = [shop], proposed = [], unseen, ...overrides }) {
  const exercised = [];
  const context = fakeContext(fakeCluster(real, { proposed, unseen }), {
    exercised: (...args) => exercised.push(args),
    ...overrides,
  });
  try {
    return { ...context, exercised, verdict: admit(plugin, request, context) ?? 'allow' };
  } catch (thrown) {
    if (!(thrown instanceof MissingEvidence)) throw thrown;
    return { ...context, exercised, verdict: 'unknown', reason: thrown.reason };
  }
}
const kindOf = ({ verdict }) => (verdict.message ? 'deny' : verdict);

it('goes on judging after an expression has handled too much data', () => {
  const doubling = `[dyn([1])]${'.map(x, dyn(x + x))'.repeat(40)}.size() > 0`;
  const request = fakeRequest({ object: pod() });
  expect(judge(request, { proposed: requiring('a', doubling) }).reason).toMatch(/too large/);
  const { handles } = plugin.create({ minor: 34, featureGates: {} });
  const unseen = ['a', 'b'].map((name) => validating(name)[1]);
  const cluster = fakeCluster([shop], {
    proposed: unseen,
    unseen: ['validatingadmissionpolicies.admissionregistration.k8s.io'],
  });
  expect(handles(request.target, cluster, 'shop')).toBe(true);
});

describe('a denial', () => {
  it('has the first message, and a reason with the policy and expression of every failure', () => {
    const validations = [{ expression: 'false', message: 'static', messageExpression: "'for ' + request.name" }];
    const { verdict, exercised } = judge(fakeRequest({ object: pod() }), {
      proposed: [...validating('a', { validations }), ...requiring('b', 'object.spec.x == 1')],
    });
    expect(verdict).toEqual({
      phase: 'validate',
      code: 422,
      message: `pods "web" is forbidden: ValidatingAdmissionPolicy 'a' with binding 'a' denied request: for web`,
      reasons: [
        { summary: 'a: static', detail: 'for web', rule: 'a', expression: 'false' },
        {
          summary: 'b: could not be evaluated',
          detail: "expression 'object.spec.x == 1' resulted in error: no such key: x",
          rule: 'b',
          expression: 'object.spec.x == 1',
        },
      ],
    });
    expect(exercised).toEqual([
      ['a', 'evaluated'],
      ['b', 'evaluated'],
    ]);
  });

  it('becomes annotations under Audit', () => {
    const auditAnnotations = [
      { key: 'name', valueExpression: 'request.name' },
      { key: 'none', valueExpression: 'null' },
    ];
    const proposed = requiring('a', 'false', { validationActions: ['Audit'] }, { auditAnnotations });
    expect(judge(fakeRequest({ object: pod() }), { proposed })).toMatchObject({
      verdict: 'allow',
      warnings: [],
      audits: {
        'a/name': 'web',
        'validation.policy.admission.k8s.io/validation_failure':
          '[{"message":"failed expression: false","policy":"a","binding":"a","expressionIndex":0,"validationActions":["Audit"]}]',
      },
    });
  });
});

describe('without a body', () => {
  it.each([
    ['size(object.spec.containers) < 5', 'unknown'],
    ['has(object.spec)', 'unknown'],
    ["'labels' in object.metadata", 'unknown'],
    ['object.metadata.?labels.orValue({}) == {}', 'unknown'],
    ['size(object.metadata) == 2', 'unknown'],
    ['object == {}', 'unknown'],
    ["object.spec.hostPID == false || request.userInfo.username == 'developer'", 'allow'],
    ["object.kind != 'Pod' && object.spec.x == 1", 'deny'],
    ["has(object.metadata.namespace) && object.metadata.namespace != 'default'", 'allow'],
    ["object.metadata.name.startsWith('app-')", 'deny'],
    ['object != null && oldObject == null', 'allow'],
  ])('%s is %s', (expression, wanted) => {
    const result = judge(bodiless, { proposed: requiring('a', expression) });
    expect(kindOf(result)).toBe(wanted);
    expect(result.exercised).toEqual([['a', wanted === 'unknown' ? 'unknown' : 'evaluated']]);
  });

  it('is denied by one policy though another cannot tell', () => {
    const proposed = [...requiring('a', 'has(object.spec)'), ...requiring('b', 'false')];
    expect(judge(bodiless, { proposed }).verdict.message).toContain("'b' denied request");
  });

  it('is allowed by a policy that could only warn, which counts as untested', () => {
    const proposed = requiring('a', 'has(object.spec)', { validationActions: ['Warn'] });
    expect(judge(bodiless, { proposed })).toMatchObject({ verdict: 'allow', exercised: [['a', 'unknown']] });
  });
});

describe('a Secret', () => {
  const secret = manifest('v1', 'Secret', 'db', { type: 'Opaque', data: { password: '' } });
  it.each([
    ["object.data.password != ''", 'unknown'],
    ['object.data.all(k, size(object.data[k]) > 8)', 'unknown'],
    ["object.data == {'password': ''}", 'unknown'],
    ["object.data.exists(k, v, v == '')", 'unknown'],
    ["'%s'.format([object.data]) != ''", 'unknown'],
    ["object.data.password != '' || object.type == 'Opaque'", 'allow'],
    ["'password' in object.data && has(object.data.password) && size(object.data) == 1", 'allow'],
    ["object.data.all(k, k != 'password')", 'deny'],
  ])('under %s is %s', (expression, wanted) => {
    const proposed = requiring('a', expression, {}, { matchConstraints: { resourceRules: [rule('secrets')] } });
    expect(kindOf(judge(fakeRequest({ object: secret }), { proposed }))).toBe(wanted);
  });
});

describe('what was never seen', () => {
  const request = fakeRequest({ object: pod() });
  const paramKind = { apiVersion: 'v1', kind: 'ConfigMap' };

  it.each([{ name: 'limits' }, { selector: {} }])(
    'makes a param %j unknown, where an absent one is not',
    (reference) => {
      const proposed = requiring(
        'a',
        'true',
        { paramRef: { ...reference, parameterNotFoundAction: 'Deny' } },
        { paramKind },
      );
      expect(judge(request, { proposed, unseen: ['configmaps'] }).verdict).toBe('unknown');
      expect(judge(request, { proposed }).verdict.message).toContain('no params found');
    },
  );

  it.each([
    [{ stage: 'prod' }, 'unknown'],
    [{ 'kubernetes.io/metadata.name': 'shop' }, 'deny'],
    [{ 'kubernetes.io/metadata.name': 'other' }, 'allow'],
  ])('makes a namespace selected by %j %s', (matchLabels, wanted) => {
    const proposed = requiring('a', 'false', { matchResources: { namespaceSelector: { matchLabels } } });
    expect(kindOf(judge(request, { real: [], proposed, unseen: ['namespaces'] }))).toBe(wanted);
  });

  it('makes a binding to it unknown, where one to an absent policy does nothing', () => {
    const proposed = requiring('a', 'false').slice(1);
    const unseen = ['validatingadmissionpolicies.admissionregistration.k8s.io'];
    expect(judge(request, { proposed, unseen }).reason).toContain('binds a policy that no input shows');
    expect(judge(request, { proposed }).verdict).toBe('allow');
  });

  it('makes a field of another API version unknown', () => {
    const scaler = manifest('autoscaling/v1', 'HorizontalPodAutoscaler', 'web', { spec: { maxReplicas: 3 } });
    const resourceRules = [rule('horizontalpodautoscalers', ['CREATE'], { apiVersions: ['v2'] })];
    const proposed = requiring('a', '!has(object.spec.metrics)', {}, { matchConstraints: { resourceRules } });
    expect(judge(fakeRequest({ object: scaler }), { proposed }).reason).toContain('another API version');
  });
});

describe('a policy that the scenario leaves alone', () => {
  const request = fakeRequest({ object: pod() });
  const other = requiring('other', 'true');
  const recorded = {
    code: 422,
    message: `pods "web" is forbidden: ValidatingAdmissionPolicy 'old' with binding 'old' denied request: no`,
  };

  it('passes what it really passed', () => {
    const real = [shop, ...requiring('old', 'false')];
    expect(judge(request, { real, proposed: other, recorded: 'passed' }).verdict).toBe('allow');
    expect(kindOf(judge(request, { real, proposed: other }))).toBe('deny');
  });

  it('refuses what it really refused, even if it was never seen', () => {
    expect(judge(request, { proposed: other, recorded }).verdict).toMatchObject(recorded);
    expect(judge(request, { proposed: requiring('old', 'true'), recorded }).verdict).toBe('allow');
  });

  it('is evaluated when the refusal that hid its answer is gone', () => {
    const real = [shop, ...requiring('second', 'false')];
    expect(judge(request, { real, proposed: requiring('old', 'true'), recorded }).verdict.message).toContain(
      "'second'",
    );
  });
});

it.each(['validatingadmissionpolicies.admissionregistration.k8s.io', 'tokenreviews.authentication.k8s.io'])(
  'leaves %s alone',
  (id) => {
    const [resource, group] = id.split(/\.(.*)/);
    const proposed = requiring('a', 'false', {}, { matchConstraints: { resourceRules: [rule('*')] } });
    expect(judge(fakeRequest({ object: {}, resource, group }), { proposed }).verdict).toBe('allow');
  },
);
