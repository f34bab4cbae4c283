import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../kube/input-error.ts';
import { Quantity, parseQuantity as q, UNIT } from '../../kube/quantity.ts';

test.each([
  ['1.5', '1500m'],
  ['1.5Gi', '1536Mi'],
  ['1024Mi', '1Gi'],
  ['1000Ki', '1000Ki'],
  ['0.5Ki', '512'],
  ['1000M', '1G'],
  ['12e2', '1200'],
  ['0.1e4', '1e3'],
  ['-2000m', '-2'],
  ['0Gi', '0'],
  ['1.500', '1.500'],
  ['1e-999999999', '1e-9'],
  ['9Ei', '9223372036854775807'],
  [0.25, '250m'],
])('%s is spelt %s', (text, canonical) => expect(`${q(text)}`).toBe(canonical));

test('a sum is exact, and spelt like its first term that is not zero', () => {
  expect(`${q('0.1').add(q('0.2'))}`).toBe('300m');
  expect(`${q('8Pi').add(q('1'))}`).toBe('9007199254740993');
  expect(`${Quantity.ZERO.add(q('1Gi')).sub(q('1048576'))}`).toBe('1023Mi');
  expect(`${q('1M').add(q('1Mi'))}`).toBe('2048576');
});

test('rounding goes away from zero', () => {
  expect([q('0.1001').roundUp(), q('-0.1001').roundUp(), q('1.2').roundUp(UNIT)].join()).toBe('101m,-101m,2');
  expect([q('1001m').value(), q('1n').milliValue()]).toEqual([2n, 1n]);
});

test('every amount survives its spelling', () => {
  const formats = fc.constantFrom('DecimalSI', 'BinarySI', 'DecimalExponent');
  const units = fc.constantFrom(1n, UNIT, UNIT * 1024n, UNIT * 1000n);
  const property = fc.property(fc.bigInt(-(10n ** 12n), 10n ** 12n), units, formats, (count, unit, format) => {
    expect(q(`${new Quantity(count * unit, format)}`).nanos).toBe(count * unit);
  });
  fc.assert(property, { seed: 1 });
});

test.each(['1e999999999', '9'.repeat(5000)])('an absurd size is refused, not expanded: %#', (text) => {
  expect(() => q(text)).toThrow(new InputError('quantities may have at most 1000 digits'));
});
