import { describe, expect, test } from 'vitest';
import { Activation, CelError, Environment, toJson, typeNameMismatch, Unknown } from '../../../admission/cel/index.ts';
import { MissingEvidence } from '../../../admission/missing-evidence.ts';
import { SPEC } from './expressions.ts';

const NO_OLD_OBJECT = new MissingEvidence('no old object');
const missing = () => {
  throw NO_OLD_OBJECT;
};
const INPUTS = { object: () => ({ spec: SPEC }), oldObject: missing };

function run(source, inputs = INPUTS, environment = new Environment({ authorizer: true, patchTypes: true })) {
  try {
    const result = environment.compile(source).evaluate(new Activation(inputs));
    return result instanceof CelError ? `error: ${result.message}` : toJson(result);
  } catch (thrown) {
    if (thrown === NO_OLD_OBJECT) return 'unknown';
    throw thrown;
  }
}

describe('on plain JSON', () => {
  test.each([
    ['object.spec.i / 2', 1],
    ['object.spec.d + 1', 'error: no such overload'],
    ['string(object.spec.big * 2000000)', '8000000000000000000'],
    ['object.spec.big * object.spec.big', 'error: integer overflow'],
    ['object.spec.missing.deeper', 'error: no such key: missing'],
    ['object.spec.ints[4]', 'error: index out of bounds: 4'],
    ['has(object.spec.nothing) && object.spec.nothing == null', true],
    ["object.spec.containers.map(c, c.?limits.memory.orValue('none'))", ['1Gi', 'none']],
    ['object.spec.containers.all(c, c.privileged)', false],
    ['object.spec.containers.exists(c, c.privileged)', 'error: no such key: privileged'],
    ["object.spec.labels.transformMap(k, v, k + '=' + v)", { app: 'app=web' }],
    ['size(object.spec.wide)', 10],
    ["[object.spec.ints.includes(2), object.spec.i.includes(3), object.spec.s.includes('nginx')]", [true, true, false]],
    ["object.spec.s.findAll('[0-9]+')", ['1', '25']],
    ["quantity('1Gi').add(quantity('512Mi')).asInteger()", 1_610_612_736],
    ["quantity('1000m').isInteger()", false],
    ["cidr('10.0.0.0/8').containsIP('10.1.2.3')", true],
    ["string(ip('2001:DB8:0:0::1'))", '2001:db8::1'],
    ["url('https://[::1]:80/a b?k=1&k=2').getQuery()", { k: ['1', '2'] }],
    ["semver('v1.10', true).isGreaterThan(semver('1.9.0'))", true],
    ["format.dns1123Label().validate('a.b').value()", ['must not contain dots']],
    ["'%s costs %.2f'.format([['a'], 1234.5])", '["a"] costs 1,234.50'],
    ['object.spec.containers.sortBy(c, string(c.image)).map(c, c.name)', ['proxy', 'app']],
  ])('%s', (source, expected) => {
    expect(run(source)).toEqual(expected);
  });

  test('a field that a mutator left undefined is absent', () => {
    const object = () => ({ a: 1, b: undefined });
    expect(run("!has(object.b) && size(object) == 1 && object == {'a': 1}", { object })).toBe(true);
  });

  test('a repeated match gives the same answer, for each pattern apart', () => {
    expect(run("['a', 'b', 'a', 'b'].map(x, [x.matches('a'), x.matches('b')]).flatten()").map(Number)).toEqual([
      1, 0, 0, 1, 1, 0, 0, 1,
    ]);
  });
});

describe('no path leads to JavaScript', () => {
  const keys = ['__proto__', 'constructor', 'toString', 'length', 'value', 'nanos', 'typeName', 'map'];
  const holders = ['object', 'object.spec.ints', 'object.spec.s', "dyn({'a': 1})", 'dyn(1u)', "dyn(quantity('1'))"];

  test.each(holders)('%s has only its own keys', (holder) => {
    for (const key of keys) {
      for (const access of [`${holder}.${key}`, `${holder}['${key}']`, `${holder}['${key}' + '']`]) {
        expect(run(access)).toMatch(/^error: (no such key|unsupported index type)/);
      }
      expect(run(`'${key}' in ${holder}`)).not.toBe(true);
      expect(run(`has(${holder}.${key})`)).not.toBe(true);
    }
  });

  test('such keys are ordinary data', () => {
    const object = () => JSON.parse('{"__proto__": 1, "constructor": 2}');
    expect(run('object.__proto__ + object.constructor', { object })).toBe(3);
    expect(JSON.stringify(run("{'__proto__': {'admin': true}}"))).toBe('{"__proto__":{"admin":true}}');
  });
});

describe('missing evidence', () => {
  test.each([
    ['oldObject.a == 1', 'unknown'],
    ['has(oldObject.a)', 'unknown'],
    ['oldObject.?a.orValue(1)', 'unknown'],
    ['oldObject == null', 'unknown'],
    ['oldObject.a ? 1 : 1', 'unknown'],
    ['oldObject.a && false', false],
    ['oldObject.a || true', true],
    ['true ? 1 : oldObject.a', 1],
    ['object.missing && oldObject.a', 'unknown'],
    ['oldObject.a || object.missing', 'unknown'],
    ['[1, 2].all(x, x == 1 && oldObject.a)', false],
    ['[1, 2].exists(x, x == 2 || oldObject.a)', true],
    ['[0, 1].all(x, 1 / x == oldObject.a)', 'unknown'],
    ['[1, 0].filter(x, 1 / x == oldObject.a)', 'unknown'],
    ['[1].exists_one(x, oldObject.a)', 'unknown'],
    ['oldObject.a.distinct()', 'unknown'],
    // The failure on the left would stand whatever the old object was.
    ['object.missing == oldObject.a', 'error: no such key: missing'],
  ])('%s is %s', (source, expected) => {
    expect(run(source)).toEqual(expected);
  });
});

describe('an object that is known in part', () => {
  const object = () => ({
    metadata: { name: 'a', labels: new Unknown(NO_OLD_OBJECT) },
    data: { key: new Unknown(NO_OLD_OBJECT, true) },
  });

  test.each([
    ['object.metadata.name', 'a'],
    ['has(object.metadata.labels)', 'unknown'],
    ["'labels' in object.metadata", 'unknown'],
    ["'label' + 's' in object.metadata", 'unknown'],
    ['size(object.metadata)', 'unknown'],
    ["object.metadata.labels.app == 'a' || true", true],
    ["has(object.data.key) && 'key' in object.data && 'k' + 'ey' in object.data", true],
    ['!has(object.data.key)', false],
    ['has(object.data.key.inner)', 'unknown'],
    ['object.data.map(k, k)', ['key']],
    ["object.data.all(k, v, k == 'key')", true],
    ["object.data.all(k, v, v == '')", 'unknown'],
    ["object.data.?key.orValue('')", 'unknown'],
    ["object.data == {'key': ''}", 'unknown'],
    ["'%s'.format([object.data])", 'unknown'],
    ['object.data', 'unknown'],
  ])('%s is %s', (source, expected) => {
    expect(run(source, { object })).toEqual(expected);
  });
});

describe('variables', () => {
  const environment = new Environment({ params: true });
  environment.define('count', 'object.n + 1');
  environment.define('old', 'oldObject.n');
  environment.define('broken', 'params.n / 0');
  environment.define('double', 'variables.count * 2');

  test('run when first read, and once for an activation', () => {
    const program = environment.compile('variables.double + variables.count');
    const activation = new Activation({ object: () => ({ n: 1 }), oldObject: missing }, 100);
    expect([program.evaluate(activation), activation.remaining]).toEqual([6, 89]);
    expect([program.evaluate(activation), activation.remaining]).toEqual([6, 84]);
    expect(program.evaluate(new Activation({ object: () => ({ n: 2 }) }))).toBe(9);
  });

  test('pass on errors and unknowns', () => {
    expect(run('variables.broken', { params: () => ({ n: 1 }) }, environment)).toBe(
      'error: composited variable "broken" fails to evaluate: division by zero',
    );
    expect(run('variables.old == 1', INPUTS, environment)).toBe('unknown');
    expect(run('variables.old == 1 || true', INPUTS, environment)).toBe(true);
  });

  test('count towards what a program reads', () => {
    const reads = (source) => [...environment.compile(source).reads].sort();
    expect(reads('variables.double > size(request.name)')).toEqual(['object', 'request']);
    expect(reads('variables.old')).toEqual(['oldObject']);
    expect(reads('[1].all(object, object > 0)')).toEqual([]);
  });
});

describe('mutations', () => {
  test('become JSON', () => {
    expect(
      run("[JSONPatch{op: 'add', path: '/' + jsonpatch.escapeKey('a/~b'), value: Object.x{n: 1, b: b'hi'}}]"),
    ).toEqual([{ op: 'add', path: '/a~1~0b', value: { n: 1, b: 'aGk=' } }]);
    expect(run('Object{spec: Object.spec{?a: object.?absent, ?b: object.spec.?i}}')).toEqual({ spec: { b: 3 } });
    expect(run('JSONPatch{op: object.spec.i}')).toBe("error: unexpected type int64 for JSONPatchType 'op' field");
  });

  test('name their nested objects by path', () => {
    const mismatch = (source) =>
      typeNameMismatch(new Environment({ patchTypes: true }).compile(source).evaluate(new Activation({})));
    expect(mismatch('Object{spec: Object.spec{containers: [Object.spec.containers{}]}}')).toBeUndefined();
    expect(mismatch('Object{spec: Object.status{}}')).toBe(
      'unexpected type name "Object.status", expected "Object.spec", which matches field name path from root Object type',
    );
  });
});

describe('authorizer', () => {
  const user = { username: 'alice' };
  const request = { group: 'apps', resource: 'deployments', subresource: '', namespace: 'shop', name: 'web' };
  const withHost = (authorize) => ({ authorizer: () => ({ user, request, authorize }) });

  test.each([
    ["authorizer.path('/healthz').check('get')", { user, path: '/healthz', verb: 'get' }],
    [
      "authorizer.requestResource.subresource('scale').check('patch')",
      { user, ...request, subresource: 'scale', verb: 'patch' },
    ],
    [
      "authorizer.serviceAccount('ci', 'bot').group('').resource('pods').labelSelector('a=b').check('list')",
      {
        user: {
          username: 'system:serviceaccount:ci:bot',
          groups: ['system:serviceaccounts', 'system:serviceaccounts:ci'],
        },
        group: '',
        resource: 'pods',
        labelSelector: 'a=b',
        verb: 'list',
      },
    ],
  ])('%s', (source, expected) => {
    const inputs = withHost((check) => ({ allowed: true, reason: JSON.stringify(check) }));
    expect(JSON.parse(run(`${source}.reason()`, inputs))).toEqual(expected);
  });

  test.each([
    ["authorizer.path(' ').check('get').allowed()", 'error: path must not be empty'],
    ["authorizer.serviceAccount('ci', 'Bot') == null", 'error: Invalid service account name'],
    ["authorizer.path('/a').check('get').allowed()", 'unknown'],
    ["authorizer.path('/a').check('get').allowed() || true", true],
    [
      "[1, 2, 3].all(x, authorizer.path('/a').check('get').allowed())",
      'error: operation cancelled: actual cost limit exceeded',
    ],
  ])('%s', (source, expected) => {
    expect(run(source, withHost(missing))).toBe(expected);
  });
});
