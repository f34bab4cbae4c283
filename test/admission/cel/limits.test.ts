import { describe, expect, test } from 'vitest';
import { Activation, CompileError, Environment } from '../../../admission/cel/index.ts';
import { OVER_COST_LIMIT, TOO_MUCH_WORK } from '../../../admission/cel/limits.ts';

const object = {
  list: Array.from({ length: 20_000 }, (_, index) => index),
  text: 'a'.repeat(1_000_000),
  half: `${'a'.repeat(500_000)}b`,
  deep: JSON.parse(`${'['.repeat(9000)}${']'.repeat(9000)}`),
};

function outcome(source) {
  try {
    const result = new Environment().compile(source).evaluate(new Activation({ object: () => object }));
    return result.message ?? result;
  } catch (thrown) {
    if (thrown === TOO_MUCH_WORK) return 'unknown';
    if (thrown instanceof CompileError) return thrown.reason;
    throw thrown;
  }
}

/** Applies a step to its own result, forty times over. */
const repeated = (seed, step) => `[dyn(${seed})]${`.map(x, dyn(${step}))`.repeat(40)}`;

describe('a runaway expression is stopped', () => {
  test.each([
    'object.list.all(a, object.list.all(b, a + b >= 0))',
    'object.list.all(a, object.list.all(b, a + b >= 0)) || true',
    'object.list.map(a, object.list.map(b, b)).size()',
    'lists.range(9000000000000).size()',
    'object.list.distinct().size()',
    'sets.contains(object.list, object.list)',
    'object.text.contains(object.half)',
    'object.list.map(x, object.text).join().size()',
  ])("by the server's cost limit: %s", (source) => {
    expect(outcome(source)).toBe(OVER_COST_LIMIT);
  });

  test.each([
    ['doubling a string', repeated("'ab'", 'x + x')],
    ['doubling a list', repeated('[1]', 'x + x')],
    ['doubling bytes', repeated("b'ab'", 'x + x')],
    ['comparing a tree of shared branches', `${repeated('1', '[x, x]')}.all(x, x == x)`],
    ['printing one', `'%s'.format(${repeated('1', '[x, x]')})`],
    ['flattening one', `${repeated('1', '[x, x]')}.flatten(50)`],
    ['a loop whose steps are free', 'object.list.all(a, object.list.filter(b, false) == [])'],
    ['searching an untyped list', 'object.list.all(a, !(-1 in object.list))'],
    ['measuring text', 'object.list.all(a, size(object.text) > 0 && !isURL(object.text))'],
    ['a slow search', 'object.text.lastIndexOf(object.half)'],
    ['a huge replacement', "object.text.replace('a', object.text)"],
    ['a huge precision', "'%.2000000000f'.format([1.0])"],
    ['a pattern with a huge program', "object.text.matches('(a|b){1000}c')"],
    ['a new pattern for each item', "object.list.all(x, !'a'.matches('[b-z]{1000}' + string(x)))"],
    ['an object nested too deep', 'object.deep == object.deep'],
  ])('as unknown, where the server would go on: %s', (_, source) => {
    expect(outcome(source)).toBe('unknown');
  });

  test('but a pattern that would make a backtracking engine hang just runs', () => {
    expect(outcome(`'${'a'.repeat(200)}!'.matches('^(a+)+$')`)).toBe(false);
  });
});

test('the expressions of a policy share a budget', () => {
  const program = new Environment().compile('object.list.all(x, x >= 0)');
  const activation = new Activation({ object: () => object }, 150_000);
  expect([program.evaluate(activation), activation.remaining]).toEqual([true, 49_997]);
  program.evaluate(activation);
  expect(activation.remaining).toBeLessThan(0);
});

describe('size and nesting', () => {
  test.each([
    ['the longest', `'${'a'.repeat(99_990)}' != ''`, true],
    ['too long', `'${'a'.repeat(99_999)}'`, 'expression code point size exceeds limit: size: 100001, limit 100000'],
    ['the deepest', `${'('.repeat(249)}1${')'.repeat(249)}`, 1],
    ['too deep', `${'['.repeat(40_000)}${']'.repeat(40_000)}`, 'expression recursion limit exceeded: 250'],
    ['a long sum', `1${'+1'.repeat(40_000)}`, 'max recursion depth exceeded'],
    ['a long path', `object${'.a'.repeat(40_000)}`, 'max recursion depth exceeded'],
    ['a long run of terms', `false${'||false'.repeat(14_000)}`, false],
    ['a type that doubles', `[1]${'.map(x, {x: x})'.repeat(60)}`, 'the types are too complex to check'],
  ])('%s', (_, source, expected) => {
    expect(outcome(source)).toBe(expected);
  });
});
