import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clone, isEqual } from '../../kube/json.ts';

test('a clone is the same JSON and shares nothing', () => {
  const original = JSON.parse('{"a":[{"b":1}],"__proto__":{"polluted":true},"c":null}');
  const copy = clone(original);
  expect(JSON.stringify(copy)).toBe(JSON.stringify(original));
  expect(copy.polluted).toBeUndefined();
  expect(copy.a[0]).not.toBe(original.a[0]);
});

test.each([
  [{ a: 1, b: 2 }, { b: 2, a: 1 }, true],
  [{ a: undefined }, {}, true],
  [{ a: null }, {}, false],
  [[], {}, false],
  [[1, 2], [2, 1], false],
  [JSON.parse('{"__proto__":{}}'), {}, false],
])('isEqual(%j, %j) is %s either way round', (a, b, expected) => {
  expect([isEqual(a, b), isEqual(b, a)]).toEqual([expected, expected]);
});

test('any JSON equals its clone', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => isEqual(value, clone(value))),
    { seed: 1 },
  );
});
