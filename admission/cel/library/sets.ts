import { A, BOOL, listOf } from '../check/types.ts';
import { includes } from '../values/equality.ts';
import type { List } from '../values/value.ts';
import { func, type Library, type Overload } from './overload.ts';

function contains(list: List, part: List): boolean {
  return part.every((item) => includes(list, item));
}

function relation(name: string, passes: number, holds: (a: List, b: List) => boolean): Overload {
  return func(name, [listOf(A), listOf(A)], BOOL, holds, { cost: (a, b) => 1 + passes * a.length * b.length });
}

export const sets: Library = [
  relation('sets.contains', 1, contains),
  relation('sets.equivalent', 2, (a, b) => contains(a, b) && contains(b, a)),
  relation('sets.intersects', 1, (a, b) => a.some((item) => includes(b, item))),
];
