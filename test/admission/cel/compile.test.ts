import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Activation, CompileError, Environment } from '../../../admission/cel/index.ts';
import { generateExpressions, SPEC } from './expressions.ts';

function faultOf(source, options) {
  try {
    new Environment().compile(source, options);
  } catch (thrown) {
    if (thrown instanceof CompileError) return thrown;
    throw thrown;
  }
}

describe('compile errors', () => {
  test.each([
    ['object.a ==', '1:12: Syntax error: expected a value but found the end of the expression'],
    ['object.a = 1', "1:10: Syntax error: token recognition error at: '='"],
    ["true &&\n  '😀' == 'a", '2:10: Syntax error: this string is never closed'],
    ['object.a.all(x, x', "1:18: Syntax error: expected ')' but found the end of the expression"],
    ["'\\d'", "1:2: Syntax error: invalid escape sequence '\\d'"],
    ['has(object)', '1:5: invalid argument to has() macro'],
    ['objet.a', "1:1: undeclared reference to 'objet' (in container '')"],
    ['params.a', "1:1: undeclared reference to 'params' (in container '')"],
    ['Object{}', "1:7: undeclared reference to 'Object' (in container '')"],
    ["object.a.startswith('a')", "1:20: undeclared reference to 'startswith' (in container '')"],
    ['request.user', "1:8: undefined field 'user'"],
    ['variables.a', "1:10: undefined field 'a'"],
    ['request.name == 1', "1:14: found no matching overload for '_==_' applied to '(string, int)'"],
    ["['a', object.a]", "1:13: expected type 'string' but found 'dyn'"],
    ["duration('1d')", '1:10: invalid duration argument'],
    ["object.a.matches('(')", '1:18: invalid matches argument: error parsing regexp: missing closing ): `(`'],
    [
      "'%d'.format(['a'])",
      '1:14: error during formatting: decimal clause can only be used on integers, was given string',
    ],
  ])('%s', (source, expected) => {
    const { line, column, reason } = faultOf(source);
    expect(`${line}:${column}: ${reason}`).toBe(expected);
  });

  test("the message has the server's layout", () => {
    expect(faultOf('1 +\n  x').message).toBe(
      "compilation failed: ERROR: <input>:2:3: undeclared reference to 'x' (in container '')\n |   x\n | ..^",
    );
  });

  test('the static type must be one of those asked for', () => {
    expect(faultOf('object.a == true', { returns: ['bool'] })).toBeUndefined();
    expect(faultOf('object.a', { returns: ['bool'] }).message).toBe('must evaluate to bool but got dyn');
    expect(faultOf('[1]', { returns: ['string', 'null_type'] }).message).toBe(
      'must evaluate to one of [string null_type] but got list(int)',
    );
  });
});

describe('any text either runs, or gives an error with a position', () => {
  const TOKENS =
    String.raw`( ) [ ] { } . .? ? : , ! - + * / % < == && || in 1 0x 1u 1.5 1e ' " ''' r b \ \u \n // true null
    object request variables x has all map optMap sortBy size int dyn format matches Object JSONPatch __proto__ 😀`.split(
      /\s+/,
    );
  const token = fc.constantFrom(...TOKENS, ' ', '\n');
  const edited = fc
    .tuple(fc.constantFrom(...generateExpressions(1, 500)), fc.nat(), fc.nat(8), token)
    .map(
      ([source, at, cut, added]) =>
        source.slice(0, at % source.length) + added + source.slice((at % source.length) + cut),
    );

  const environment = new Environment({ params: true, authorizer: true, patchTypes: true });
  for (const name of ['name', 'ints', 'broken', 'maybe']) environment.define(name, 'object.spec.ints');

  function holds(source) {
    try {
      const result = environment.compile(source).evaluate(new Activation({ object: () => ({ spec: SPEC }) }));
      expect(result).toBeDefined();
    } catch (thrown) {
      if (!(thrown instanceof CompileError)) throw thrown;
      expect(thrown.column).toBeGreaterThanOrEqual(1);
      expect(thrown.column).toBeLessThanOrEqual([...source.split('\n')[thrown.line - 1]].length + 1);
    }
  }

  test.each([
    ['random characters', fc.string({ unit: 'binary' })],
    ['random tokens', fc.array(token, { maxLength: 12 }).map((tokens) => tokens.join(''))],
    ['valid expressions with one edit', edited],
  ])('%s', (_, sources) => {
    fc.assert(fc.property(sources, holds), { seed: 1, numRuns: 4000 });
  });
});
