// Sends generated expressions to a real kube-apiserver, and compares what compiles, the values, the errors and the costs.
// Explore further with CEL_SEEDS=2,3,4.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Activation, CelError, CompileError, Environment } from '../../../admission/cel/index.ts';
import { EXPRESSION_COST_LIMIT, OVER_COST_LIMIT, POLICY_BUDGET } from '../../../admission/cel/limits.ts';
import { create, remove } from '../../support/api-client.ts';
import { API_SERVER, startApiServer } from '../../support/api-server.ts';
import { has } from '../../support/needs.ts';
import { until } from '../../support/processes.ts';
import { CASES, SERVER_DIFFERS } from './conformance-cases.ts';
import { generateExpressions, SPEC } from './expressions.ts';
import { HAND_PICKED } from './hand-picked.ts';

const SEEDS = (process.env.CEL_SEEDS ?? '1').split(',').map(Number);
const POLICY_API = 'admissionregistration.k8s.io/v1';
const PROBES = '/apis/test.example/v1/namespaces/default/probes';
/** Version 1.34 runs the list extensions in stored policies, but refuses them in new ones. */
const TOO_NEW = /undeclared reference to '(sort|sortBy|reverse|distinct|slice|flatten|lists)'/;
const VARIABLES = {
  name: "'we' + 'b'",
  ints: '[1, 2].map(x, x * 2)',
  broken: 'object.spec.missing',
  maybe: 'object.spec.i',
};

/** Any JSON reaches a policy unchanged through this resource. */
const PROBE_DEFINITION = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'probes.test.example' },
  spec: {
    group: 'test.example',
    scope: 'Namespaced',
    names: { kind: 'Probe', plural: 'probes' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
};

/** Each request runs one expression. It is denied with the expression's value or error. */
function validationOf(expression, index) {
  return {
    expression: `object.run != ${index} || object.a.contains(object.b) && object.c.startsWith('!') || [${expression}].size() == 0`,
    messageExpression: `object.run != ${index} ? '' : '%s'.format([[${expression}].map(v, [dyn(type(v)), dyn(v)])])`,
  };
}

function policyOf(name, validations) {
  const variables = Object.entries(VARIABLES).map(([name, expression]) => ({ name, expression }));
  const resourceRules = [{ apiGroups: ['test.example'], apiVersions: ['*'], resources: ['*'], operations: ['CREATE'] }];
  const spec = {
    matchConstraints: { resourceRules, objectSelector: { matchLabels: { name } } },
    variables,
    validations,
  };
  return { apiVersion: POLICY_API, kind: 'ValidatingAdmissionPolicy', metadata: { name }, spec };
}

/** `padding` is what the three strings add to the cost. */
function probeOf(name, run, padding = 0) {
  const [a, b, c] = [padding && 1000, Math.floor(padding / 1000), padding % 1000].map((cost) => 'x'.repeat(10 * cost));
  return {
    apiVersion: 'test.example/v1',
    kind: 'Probe',
    metadata: { name: 'p', labels: { name } },
    spec: SPEC,
    run,
    a,
    b,
    c,
  };
}

/** Costs are exact, except around an error that is absorbed, an emoji, or an empty list compared with null. */
function costSlack(expression) {
  if (/&&|\|\||\.(all|exists)\(/.test(expression)) return 25;
  return /😀|wide|null/.test(expression) ? 3 : 0;
}

const environment = new Environment();
for (const [name, source] of Object.entries(VARIABLES)) environment.define(name, source);

function compiles(source) {
  try {
    return Boolean(environment.compile(source));
  } catch (thrown) {
    if (thrown instanceof CompileError) return false;
    throw thrown;
  }
}

/** Our answer to a probe, and the cost of the expression alone, without its variables. */
function ours({ expression, messageExpression }, probe) {
  if (!compiles(expression)) return { answer: 'refused' };
  const activation = new Activation({
    object: () => probe,
    namespaceObject: () => ({ metadata: { name: 'default' } }),
    request: () => ({
      operation: 'CREATE',
      namespace: 'default',
      dryRun: true,
      userInfo: { username: 'admin', groups: ['system:masters', 'system:authenticated'] },
    }),
  });
  for (const name of Object.keys(VARIABLES)) environment.compile(`variables.${name}`).evaluate(activation);
  activation.remaining = POLICY_BUDGET;
  const result = environment.compile(expression).evaluate(activation);
  const cost = POLICY_BUDGET - activation.remaining;
  if (result instanceof CelError) return { cost, answer: `error: ${result.message}` };
  const message = environment.compile(messageExpression).evaluate(activation);
  return { cost, answer: message instanceof CelError ? 'unprintable' : message };
}

describe.skipIf(!has(...API_SERVER))('CEL against kube-apiserver', () => {
  let server;
  beforeAll(async () => {
    server = await startApiServer({
      auditPolicy: { apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules: [{ level: 'None' }] },
    });
    await server.must({
      method: 'POST',
      path: '/apis/apiextensions.k8s.io/v1/customresourcedefinitions',
      body: PROBE_DEFINITION,
    });
  });
  afterAll(() => server?.stop());

  async function theirs(probe) {
    const { message = '' } = await server.request({ method: 'POST', path: PROBES, body: probe, dryRun: true });
    const answer = message.split('denied request: ')[1];
    return answer
      ?.replace(/^expression '.*' resulted in error:/s, 'error:')
      .replace(/^failed expression.*/s, 'unprintable')
      .replace(/^compilation error.*/s, 'refused');
  }

  /** The indexes of the validations that the server will not compile. */
  async function refusedOf(policy) {
    const { body } = await server.request(create(policy, { dryRun: true }));
    const causes = (body.details?.causes ?? []).map(({ field, message }) => [Number(/\d+/.exec(field)), message]);
    // If the server will not compile one of these once it is stored either, every later probe shows it.
    const isOnlyTooNew = ([run, message]) => TOO_NEW.test(message) && compiles(policy.spec.validations[run].expression);
    return new Set(causes.filter((cause) => !isOnlyTooNew(cause)).map(([run]) => run));
  }

  /** Written straight to this test's etcd, as if a newer server had taken it, so that `TOO_NEW` functions run too. */
  async function store(policy) {
    const [key, value] = [`/registry/validatingadmissionpolicies/${policy.metadata.name}`, JSON.stringify(policy)].map(
      (text) => Buffer.from(text).toString('base64'),
    );
    const response = await fetch(`${server.etcd}/v3/kv/put`, { method: 'POST', body: JSON.stringify({ key, value }) });
    expect(response.status).toBe(200);
  }

  async function disagreements(name, expressions, slackFor) {
    const found = [];
    const validations = expressions.map(validationOf);
    const refused = await refusedOf(policyOf(name, validations));
    const policy = policyOf(name, [
      { expression: 'object.run >= 0' },
      ...validations.filter((_, run) => !refused.has(run)),
    ]);
    const spec = { policyName: name, validationActions: ['Deny'] };
    await store(policy);
    await server.must(
      create({ apiVersion: POLICY_API, kind: 'ValidatingAdmissionPolicyBinding', metadata: { name }, spec }),
    );
    await until('the policy is in force', () => theirs(probeOf(name, -1)));

    for (const [run, expression] of expressions.entries()) {
      const compare = (what, we, they) =>
        we === they || !found.push(`${expression}\n  ${what}: we ${we}\n  they ${they}`);
      const { answer, cost } = ours(validations[run], probeOf(name, run));
      const expected = refused.has(run) ? 'refused' : await theirs(probeOf(name, run));
      if (!compare('result', answer, expected) || /^(error|refused)/.test(answer)) continue;
      // Padded to cost exactly the limit it must finish, and with one more it must not.
      const slack = slackFor(expression);
      const isCancelled = async (extra) =>
        (await theirs(probeOf(name, run, EXPRESSION_COST_LIMIT - cost + extra))) === `error: ${OVER_COST_LIMIT}`;
      compare(
        'cost',
        'agree',
        (await isCancelled(-slack)) ? 'charge more' : (await isCancelled(1 + slack)) ? 'agree' : 'charge less',
      );
    }
    await server.must(remove(policy));
    return found;
  }

  test('conformance cases where the server departs from the specification', async () => {
    const cases = CASES.filter(({ id, original }) => SERVER_DIFFERS(id) && !original.bindings);
    expect(cases.length).toBeGreaterThan(25);
    expect(
      await disagreements(
        'departures',
        cases.map(({ original }) => original.expr),
        () => 0,
      ),
    ).toEqual([]);
  });

  test('hand-picked expressions', async () => {
    expect(await disagreements('picked', HAND_PICKED, () => 0)).toEqual([]);
  });

  test.each(SEEDS)(
    'generated expressions, seed %i',
    async (seed) => {
      expect(await disagreements(`seed-${seed}`, generateExpressions(seed, 300), costSlack)).toEqual([]);
    },
    180_000,
  );
});
