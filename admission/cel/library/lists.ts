import { A, BOOL, DOUBLE, DURATION, DYN, INT, listOf, ORDERED_TYPES, type Type, UINT } from '../check/types.ts';
import { spend } from '../limits.ts';
import { compare, equals, includes, isOrdered } from '../values/equality.ts';
import { built } from '../values/go-types.ts';
import { entriesOf, isMap } from '../values/maps.ts';
import { toDouble, Uint } from '../values/numbers.ts';
import { Duration } from '../values/time.ts';
import {
  Bytes,
  CelError,
  type Int,
  isList,
  type List,
  NO_OVERLOAD,
  type Result,
  typeNameOf,
  type Value,
} from '../values/value.ts';
import { add, unsupported } from './arithmetic.ts';
import { func, type Library, method } from './overload.ts';

const LIST = listOf(A);
const ZEROS: [Type, Value][] = [
  [INT, 0],
  [UINT, new Uint(0n)],
  [DOUBLE, toDouble(0)],
  [DURATION, new Duration(0n)],
];
const TRAVERSES = { cost: traversalCost };

function traversalCost(value: Value): number {
  spend(1);
  if (typeof value === 'string') return Math.floor(value.length * 0.1);
  if (value instanceof Bytes) return Math.floor(value.value.length * 0.1);
  const parts = isMap(value) ? entriesOf(value).flat() : value;
  return isList(parts) ? parts.reduce((cost: number, part) => cost + traversalCost(part), 0) : 1;
}

function buildCost(items: number): number {
  return 11 + Math.floor(Math.max(items, 0));
}

export function sortCost(list: List): number {
  const isText = typeof list[0] === 'string' || list[0] instanceof Bytes;
  return buildCost(list.length ** 2 * (isText ? 2.1 : 2));
}

/** As on the server, a pair that cannot be compared counts as in order. */
function isAfter(left: Value, right: Value): boolean {
  const order = compare(left, right);
  return typeof order === 'number' && order > 0;
}

function isSorted(list: List): Result {
  for (const [index, item] of list.entries()) {
    if (!isOrdered(item)) return NO_OVERLOAD;
    if (index > 0 && isAfter(list[index - 1] ?? null, item)) return false;
  }
  return true;
}

function extreme(name: 'min' | 'max', list: List): Result {
  if (list.length === 0) return new CelError(`${name} called on empty list`);
  if (!list.every(isOrdered)) return NO_OVERLOAD;
  return list.reduce((best, item) => ((name === 'min' ? isAfter(best, item) : isAfter(item, best)) ? item : best));
}

function sum(list: List, zero: Value): Result {
  return list.reduce((total: Result, item) => (total instanceof CelError ? total : add(total, item)), zero);
}

export function sortByKeys(list: List, keys: List): Result {
  const [first] = keys;
  if (first === undefined) return list;
  if (!isOrdered(first)) return new CelError('list elements must be comparable');
  const type = typeNameOf(first);
  if (keys.some((key) => typeNameOf(key) !== type)) return new CelError('list elements must have the same type');
  spend(keys.length * Math.ceil(Math.log2(keys.length)));
  const sorted = keys
    .map((key, index) => ({ key, item: list[index] ?? null }))
    .sort((a, b) => (isAfter(b.key, a.key) ? -1 : Number(isAfter(a.key, b.key))));
  return built(sorted.map(({ item }) => item));
}

function slice(list: List, start: Int, end: Int): Result {
  const refusal = (why: string) => new CelError(`cannot slice(${start}, ${end}), ${why}`);
  if (start < 0 || end < 0) return refusal('negative indexes not supported');
  if (start > end) return refusal('start index must be less than or equal to end index');
  return end > list.length ? refusal(`list is length ${list.length}`) : built(list.slice(Number(start), Number(end)));
}

function flatten(list: List, depth: number, flat: Value[] = built([])): List {
  spend(2 * list.length);
  for (const item of list) {
    if (depth > 0 && isList(item)) flatten(item, depth - 1, flat);
    else flat.push(item);
  }
  return flat;
}

function distinct(list: List): List {
  const seen: Value[] = built([]);
  for (const item of list) if (!includes(seen, item)) seen.push(item);
  return seen;
}

export const lists: Library = [
  ...ORDERED_TYPES.flatMap((type) => [
    method('isSorted', [listOf(type)], BOOL, isSorted, TRAVERSES),
    method('min', [listOf(type)], type, (list) => extreme('min', list), TRAVERSES),
    method('max', [listOf(type)], type, (list) => extreme('max', list), TRAVERSES),
    {
      ...method('sort', [listOf(type)], listOf(type), (list) => sortByKeys(list, list), {
        cost: sortCost,
        isCostStatic: true,
        mismatch: (receiver) => unsupported('sort', receiver),
      }),
      accepts: isList,
    },
  ]),
  ...ZEROS.map(([type, zero]) => method('sum', [listOf(type)], type, (list) => sum(list, zero), TRAVERSES)),
  method('indexOf', [LIST, A], INT, (list, wanted) => list.findIndex((item) => equals(item, wanted)), TRAVERSES),
  method(
    'lastIndexOf',
    [LIST, A],
    INT,
    (list, wanted) => list.findLastIndex((item) => equals(item, wanted)),
    TRAVERSES,
  ),
  method(
    'includes',
    [DYN, DYN],
    BOOL,
    (holder, wanted) => includes(isList(holder) ? holder : [holder], wanted),
    TRAVERSES,
  ),
  method('slice', [LIST, INT, INT], LIST, slice, {
    cost: (list, start, end) => buildCost(start < 0 || end > list.length ? 1 : Number(end) - Number(start)),
  }),
  {
    ...method('flatten', [listOf(LIST)], LIST, (list) => flatten(list, 1), {
      cost: (list) => buildCost(list.length),
      mismatch: (receiver) => new CelError(`no such overload: ${typeNameOf(receiver)}.flatten()`),
    }),
    accepts: isList,
  },
  method(
    'flatten',
    [listOf(DYN), INT],
    listOf(DYN),
    (list, depth) => (depth < 0 ? new CelError('level must be non-negative') : flatten(list, Number(depth))),
    { cost: (list, depth) => buildCost(list.length * Number(depth)) },
  ),
  method('reverse', [LIST], LIST, (list) => built(list.toReversed()), { cost: (list) => buildCost(list.length) }),
  method('distinct', [LIST], LIST, distinct, { cost: sortCost }),
  func('lists.range', [INT], listOf(INT), (end) => Array.from({ length: Number(end) }, (_, index) => index), {
    cost: (end) => buildCost(Number(end)),
  }),
];
