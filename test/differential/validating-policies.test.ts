import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { create, patch, remove } from '../support/api-client.ts';
import { API_SERVER } from '../support/api-server.ts';
import { differential, namespace } from '../support/differential.ts';
import { inNamespace, podIn, rule, validating } from '../support/extensions.ts';
import { has } from '../support/needs.ts';

const SEED = Number(process.env.SEED ?? 1);
const pick = (...values) => fc.constantFrom(...values);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const TESTS = [
  "object.metadata.labels.tier == 'web'",
  "object.metadata.?labels.?tier.orValue('') != 'db'",
  'oldObject == null || oldObject.metadata.name.size() < 5',
  'object == null || oldObject == null || object.metadata.resourceVersion == oldObject.metadata.resourceVersion',
  "request.operation != 'CREATE' || !has(object.metadata.resourceVersion)",
  "request.userInfo.username == 'alice' && 'developers' in request.userInfo.groups",
  "request.kind.kind == 'ConfigMap' && request.resource == request.requestResource",
  "request.options.kind == 'CreateOptions'",
  "request.subResource == 'scale'",
  "namespaceObject.metadata.labels.stage == 'prod'",
  'params == null || int(params.data.limit) > 1',
  "authorizer.group('').resource('secrets').namespace(request.namespace).check('get').allowed()",
  'object.spec.containers.all(c, has(c.resources))',
  '1 / size(object.data) == 1',
];
const MESSAGES = [
  "'no: ' + request.name",
  "' padded '",
  "''",
  "'a\\nb'",
  "'tier ' + variables.tier",
  "'limit ' + params.data.limit",
];
const SELECTORS = [
  { matchLabels: { tier: 'web' } },
  { matchExpressions: [{ key: 'tier', operator: 'NotIn', values: ['db'] }] },
  { matchExpressions: [{ key: 'tier', operator: 'DoesNotExist' }] },
];

const rules = fc
  .tuple(
    pick(['*'], ['*/*'], ['configmaps', 'pods'], ['deployments', '*/scale'], ['pods/*', 'configmaps']),
    pick(['*'], ['*'], ['CREATE'], ['UPDATE', 'DELETE']),
    pick('Namespaced', 'Namespaced', 'Namespaced', 'Namespaced', 'Cluster'),
  )
  .map(([resources, operations, scope]) => [rule(resources, operations, { scope })]);

const policies = fc.record({
  spec: fc.record({
    failurePolicy: pick('Fail', 'Fail', 'Ignore'),
    paramKind: pick({ apiVersion: 'v1', kind: 'ConfigMap' }),
    matchConstraints: fc.record({
      resourceRules: rules,
      excludeResourceRules: maybe(pick([rule('*', ['*'], { resourceNames: ['old', 'new-1'] })], [rule('pods')])),
    }),
    matchConditions: maybe(
      fc.subarray(TESTS, { maxLength: 2 }).map((list) => list.map((expression, i) => ({ name: `c${i}`, expression }))),
    ),
    variables: pick([{ name: 'tier', expression: 'object.metadata.labels.tier' }]),
    validations: fc.array(
      fc.record({
        expression: pick(...TESTS, "variables.tier != 'web'"),
        message: maybe(pick('refused')),
        messageExpression: maybe(pick(...MESSAGES)),
        reason: maybe(pick('Forbidden', 'Invalid', 'RequestEntityTooLarge')),
      }),
      { minLength: 1, maxLength: 3 },
    ),
    auditAnnotations: pick(undefined, undefined, undefined, [
      { key: 'tier', valueExpression: 'string(variables.tier)' },
    ]),
  }),
  binding: fc.record({
    validationActions: pick(['Deny'], ['Deny', 'Audit'], ['Warn'], ['Warn', 'Audit'], ['Audit']),
    paramRef: maybe(
      fc
        .tuple(
          pick({ name: 'old' }, { name: 'old' }, { name: 'absent' }, { selector: { matchLabels: { tier: 'web' } } }),
          pick('Allow', 'Deny'),
        )
        .map(([reference, parameterNotFoundAction]) => ({ ...reference, parameterNotFoundAction })),
    ),
  }),
  objectSelector: maybe(pick(...SELECTORS)),
  stage: pick('prod', 'test'),
});

const configMap = (namespace, name, labels, data) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { namespace, name, labels },
  data,
});

const deployment = (namespace) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { namespace, name: 'shop' },
  spec: { selector: { matchLabels: { a: 'b' } }, template: { metadata: { labels: { a: 'b' } }, spec: podIn().spec } },
});

const stored = (ns, index) => configMap(ns, 'old', { tier: 'web' }, { limit: String(index % 3) });

const requestsIn = (ns) =>
  [
    create(configMap(ns, 'new-1', { tier: 'web' }, { a: '1' })),
    create(configMap(ns, 'new-2', { tier: 'db' }), { user: 'bob' }),
    create(podIn(ns, 'bare'), { user: 'admin' }),
    create(podIn(ns, 'web', {}, { labels: { tier: 'web' } }), { user: 'bob' }),
    patch(stored(ns, 0), 'merge', { metadata: { labels: { tier: 'db' } } }),
    patch(deployment(ns), 'strategic', { spec: { replicas: 3 } }, { user: 'bob' }),
    patch(deployment(ns), 'merge', { spec: { replicas: 3 } }, { subresource: 'scale' }),
    remove(stored(ns, 0)),
  ].map((request) => ({ ...request, dryRun: true }));

const RBAC = 'rbac.authorization.k8s.io';
const developersMayWrite = [
  {
    kind: 'ClusterRole',
    rules: [{ apiGroups: ['*'], resources: ['pods', 'configmaps', 'deployments'], verbs: ['*'] }],
  },
  {
    kind: 'ClusterRoleBinding',
    roleRef: { kind: 'ClusterRole', name: 'writer' },
    subjects: [{ kind: 'Group', name: 'developers' }],
  },
].map((object) => ({ apiVersion: `${RBAC}/v1`, metadata: { name: 'writer' }, ...object }));

const count = (outcomes, test) => outcomes.filter(test).length;

describe.skipIf(!has(...API_SERVER))('ValidatingAdmissionPolicy against a real API server', () => {
  it('agrees on generated policies, bindings and params', { timeout: 240_000 }, async () => {
    const samples = fc.sample(policies, { seed: SEED, numRuns: 50 }).map((sample, i) => ({ ...sample, ns: `n${i}` }));
    const { real, replayed } = await differential({
      setup: [
        ...developersMayWrite,
        ...samples.flatMap(({ ns, stage }, i) => [...namespace(ns, { stage }), stored(ns, i), deployment(ns)]),
      ],
      change: {
        manifests: samples.flatMap(({ ns, spec, binding, objectSelector }) => {
          const resourceRules = [rule('*/*', ['*'], { scope: 'Namespaced' })];
          return validating(ns, spec, {
            ...binding,
            matchResources: { ...inNamespace(ns), objectSelector, resourceRules },
          });
        }),
      },
      requests: samples.flatMap(({ ns }) => requestsIn(ns)),
    });
    expect(replayed).toEqual(real);
    expect(count(real, ({ verdict }) => verdict === 'deny')).toBeGreaterThan(10);
    expect(count(real, ({ warnings }) => warnings?.length)).toBeGreaterThan(5);
  });

  it('agrees on existing policies and on equivalent versions', { timeout: 240_000 }, async () => {
    const names = ['kept', 'removed', 'loosened', 'warned', 'versions'];
    const refuse = (ns, binding, spec = {}) =>
      validating(
        ns,
        { validations: [{ expression: "object.metadata.name != 'bad'" }], ...spec },
        { matchResources: inNamespace(ns), ...binding },
      );
    const byParam = {
      paramKind: { apiVersion: 'v1', kind: 'ConfigMap' },
      validations: [{ expression: 'object.metadata.name != params.data.name' }],
    };
    const removed = refuse('removed');
    const widgets = {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'widgets.example.com' },
      spec: {
        group: 'example.com',
        scope: 'Namespaced',
        names: { kind: 'Widget', plural: 'widgets' },
        versions: ['v1', 'v2'].map((name) => ({
          name,
          served: true,
          storage: name === 'v1',
          schema: { openAPIV3Schema: { type: 'object' } },
        })),
      },
    };
    const inV2 = (name, resource, matchPolicy, expression) =>
      validating(name, {
        matchConstraints: { matchPolicy, resourceRules: [rule(resource, ['CREATE'], { apiVersions: ['v2'] })] },
        validations: [
          {
            expression,
            messageExpression: "object.apiVersion + ' ' + request.kind.version + ' ' + request.requestKind.version",
          },
        ],
      });
    const metadata = { namespace: 'versions', name: 'it' };
    const scaler = (maxReplicas) => ({
      apiVersion: 'autoscaling/v1',
      kind: 'HorizontalPodAutoscaler',
      metadata,
      spec: { maxReplicas, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'shop' } },
    });
    const { before, real, replayed } = await differential({
      setup: [
        widgets,
        ...names.flatMap((name) => namespace(name)),
        configMap('loosened', 'limit', {}, { name: 'bad' }),
        ...refuse('kept'),
        ...removed,
        ...refuse('loosened', { paramRef: { name: 'limit', parameterNotFoundAction: 'Deny' } }, byParam),
        ...refuse('warned', { validationActions: ['Warn'] }),
      ],
      change: {
        remove: [removed[1]],
        manifests: [
          configMap('loosened', 'limit', {}, { name: 'good' }),
          ...inV2('widgets', 'widgets', 'Equivalent', 'false'),
          ...inV2('exact', 'horizontalpodautoscalers', 'Exact', 'false'),
          ...inV2('scalers', 'horizontalpodautoscalers', 'Equivalent', 'object.spec.maxReplicas < 5'),
        ],
      },
      requests: [
        ...names.flatMap((ns) => ['good', 'bad'].map((name) => create(podIn(ns, name)))),
        create({ apiVersion: 'example.com/v1', kind: 'Widget', metadata }),
        ...[2, 9].map((max) => create(scaler(max), { dryRun: true })),
      ],
    });
    expect(replayed).toEqual(real);
    expect(count(real, ({ verdict }, i) => verdict !== before[i].verdict)).toBe(5);
  });
});
