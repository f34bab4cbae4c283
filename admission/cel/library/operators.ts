import {
  A,
  B,
  BOOL,
  BYTES,
  DOUBLE,
  DURATION,
  INT,
  listOf,
  mapOf,
  optionalOf,
  STRING,
  TIMESTAMP,
  type Type,
  UINT,
} from '../check/types.ts';
import { compare, equals, includes, isOrdered } from '../values/equality.ts';
import { entryOf, isMap, keysOf } from '../values/maps.ts';
import { codePoints } from '../values/text.ts';
import {
  Bytes,
  CelError,
  isList,
  LibraryValue,
  NO_OVERLOAD,
  presenceOf,
  type Result,
  type Value,
} from '../values/value.ts';
import { unsupported } from './arithmetic.ts';
import { costSize, type Library, type Overload, operator, scanCost } from './overload.ts';

const LIST = listOf(A);
const MAP = mapOf(A, B);
const NUMBERS: Type[] = [INT, UINT, DOUBLE];
const SIZES = [STRING, BYTES, LIST, MAP].map((type) => [type, INT] as const);

function comparisonCost(left: Value, right: Value): number {
  return scanCost(Math.min(costSize(left), costSize(right)));
}

function isEqual(left: Value, right: Value): Result {
  if (left instanceof LibraryValue && right !== null && !left.isComparableWith(right)) return NO_OVERLOAD;
  return equals(left, right);
}

function ordering(name: string, holds: (order: number) => boolean): Overload[] {
  const run = (left: Value, right: Value): Result => {
    const order = compare(left, right);
    if (typeof order === 'number') return holds(order);
    return order === NO_OVERLOAD ? unsupported(name, left, isOrdered(left)) : order;
  };
  const pairs = (...types: Type[]) => types.map((type) => [type, type, BOOL] as const);
  const numbers = NUMBERS.flatMap((left) => NUMBERS.map((right) => [left, right, BOOL] as const));
  return [
    ...operator(name, [...numbers, ...pairs(BOOL, TIMESTAMP, DURATION)], run),
    ...operator(name, pairs(STRING, BYTES), run, { cost: comparisonCost, isCostStatic: true }),
  ];
}

function isIn(wanted: Value, holder: Value): Result {
  if (isList(holder)) return includes(holder, wanted);
  return isMap(holder) ? presenceOf(entryOf(holder, wanted)) : NO_OVERLOAD;
}

function size(value: Value): Result {
  if (isList(value)) return value.length;
  if (typeof value === 'string') return codePoints(value).length;
  if (isMap(value)) return keysOf(value).length;
  return value instanceof Bytes ? value.value.length : unsupported('size', value);
}

/** Only for the checker: these decide for themselves what to evaluate, so the compiler builds them. */
export function signatures(name: string, ...types: (readonly [...Type[], Type])[]): Overload[] {
  return operator(name, types, () => new CelError(`no such overload: ${name}`));
}

const OPTIONAL_LOOKUPS = [
  [optionalOf(LIST), INT, optionalOf(A)],
  [optionalOf(MAP), A, optionalOf(B)],
] as const;

export const operators: Library = [
  ...signatures('!_', [BOOL, BOOL]),
  ...signatures('_?_:_', [BOOL, A, A, A]),
  ...signatures('_[_]', [LIST, INT, A], [MAP, A, B], ...OPTIONAL_LOOKUPS),
  ...signatures('_[?_]', [LIST, INT, optionalOf(A)], [MAP, A, optionalOf(B)], ...OPTIONAL_LOOKUPS),
  ...operator('_==_', [[A, A, BOOL]], isEqual, { cost: comparisonCost }),
  ...operator('_!=_', [[A, A, BOOL]], (left, right) => !equals(left, right), { cost: comparisonCost }),
  ...ordering('_<_', (order) => order < 0),
  ...ordering('_<=_', (order) => order <= 0),
  ...ordering('_>_', (order) => order > 0),
  ...ordering('_>=_', (order) => order >= 0),
  ...operator('@in', [[A, LIST, BOOL]], isIn, { cost: (_, list) => costSize(list), isCostStatic: true }),
  ...operator('@in', [[A, MAP, BOOL]], isIn),
  ...operator('size', SIZES, size).flatMap((overload) => [overload, { ...overload, isMethod: true }]),
];
