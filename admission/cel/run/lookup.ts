// The general rules for `a.b` and `a[b]`, on any value.
import { entryOf, isMap } from '../values/maps.ts';
import { amountOf, isDouble } from '../values/numbers.ts';
import { Optional } from '../values/optional.ts';
import { show } from '../values/text.ts';
import { Box, CelError, isList, type List, type Result, typeNameOf, type Value } from '../values/value.ts';

/** Undefined when the key is absent, or when the holder is a value that has no keys. */
export function find(holder: Result | undefined, key: Value): Result | undefined {
  if (holder === undefined || holder instanceof CelError) return holder;
  if (holder instanceof Optional) return find(holder.value, key);
  if (isMap(holder)) return entryOf(holder, key);
  if (isList(holder)) return itemAt(holder, key);
  return holder instanceof Box && typeof key === 'string' ? holder.field?.(key) : undefined;
}

function itemAt(list: List, key: Value): Result | undefined {
  const index = amountOf(key);
  if (index === undefined) return new CelError(`unsupported index type '${typeNameOf(key)}' in list`);
  const isWhole = Number.isInteger(Number(index)) && (isDouble(key) ? Math.abs(Number(index)) : index) < 2 ** 63;
  return isWhole ? list[Number(index)] : new CelError(`unsupported index value ${show(key)} in list`);
}

export function asOptional(found: Result | undefined): Result {
  return found instanceof CelError ? found : Optional.of(found);
}

/** An absent key is an error, unless the holder is an optional. */
export function get(holder: Result, key: Value): Result {
  const found = find(holder, key);
  if (holder instanceof Optional) return asOptional(found);
  if (found !== undefined) return found;
  return new CelError(`${isList(holder) ? 'index out of bounds' : 'no such key'}: ${show(key)}`);
}
