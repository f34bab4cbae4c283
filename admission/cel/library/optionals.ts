import { A, BOOL, listOf, optionalOf } from '../check/types.ts';
import { spend } from '../limits.ts';
import { built } from '../values/go-types.ts';
import { amountOf } from '../values/numbers.ts';
import { Optional } from '../values/optional.ts';
import { Struct } from '../values/struct.ts';
import { show } from '../values/text.ts';
import { Duration, SECOND, Timestamp } from '../values/time.ts';
import { CelError, type List, type Result, type Value } from '../values/value.ts';
import { signatures } from './operators.ts';
import { costSize, func, type Library, method } from './overload.ts';

const OPTIONAL = optionalOf(A);
const DEREFERENCE = new CelError('optional.none() dereference');

function isZero(value: Value): boolean {
  if (value instanceof Optional) return false;
  if (value instanceof Duration) return value.nanos === 0n;
  if (value instanceof Timestamp) return value.nanos === -62_135_596_800n * SECOND;
  if (value instanceof Struct) return isZero(value.fields);
  return value === null || value === false || Number(amountOf(value)) === 0 || costSize(value) === 0;
}

function unwrap(list: List): Result {
  spend(list.length);
  const values: Value[] = built([]);
  for (const item of list) {
    if (!(item instanceof Optional)) return new CelError(`value ${show(item)} is not optional`);
    if (item.value !== undefined) values.push(item.value);
  }
  return values;
}

export const optionals: Library = [
  func('optional.of', [A], OPTIONAL, Optional.of),
  func('optional.ofNonZeroValue', [A], OPTIONAL, (value) => Optional.of(isZero(value) ? undefined : value)),
  func('optional.none', [], OPTIONAL, () => Optional.NONE),
  func('optional.unwrap', [listOf(OPTIONAL)], listOf(A), unwrap),
  method('unwrapOpt', [listOf(OPTIONAL)], listOf(A), unwrap),
  method('hasValue', [OPTIONAL], BOOL, ({ value }) => value !== undefined),
  method('value', [OPTIONAL], A, ({ value }) => (value === undefined ? DEREFERENCE : value)),
  method('first', [listOf(A)], OPTIONAL, (list) => Optional.of(list[0])),
  method('last', [listOf(A)], OPTIONAL, (list) => Optional.of(list.at(-1))),
  ...[...signatures('or', [OPTIONAL, OPTIONAL, OPTIONAL]), ...signatures('orValue', [OPTIONAL, A, A])].map(
    (overload) => ({ ...overload, isMethod: true }),
  ),
];
