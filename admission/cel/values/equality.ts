import { spend, spendOnText } from '../limits.ts';
import { type AnyMap, isMap, keysOf, knownEntryOf } from './maps.ts';
import { compareNumbers } from './numbers.ts';
import { Duration, Timestamp } from './time.ts';
import { Box, Bytes, CelError, isList, type List, NO_OVERLOAD, type Value } from './value.ts';

const NAN_HAS_NO_ORDER = new CelError('NaN values cannot be ordered');

export function equals(left: Value, right: Value): boolean {
  if (typeof left === 'string') {
    spendOnText(left.length);
    return left === right;
  }
  if (typeof left === 'boolean' || left === null) return left === right;
  const order = compareNumbers(left, right);
  if (order !== undefined) return order === 0;
  if (left instanceof Bytes) return compare(left, right) === 0;
  if (isList(left)) return isList(right) && listsEqual(left, right);
  if (isMap(left)) return isMap(right) && mapsEqual(left, right);
  return left instanceof Box && right instanceof Box && left.typeName === right.typeName && left.equals(right);
}

function listsEqual(left: List, right: List): boolean {
  if (left.length !== right.length) return false;
  spend(left.length);
  return left.every((item, index) => equals(item, right[index] ?? null));
}

export function mapsEqual(left: AnyMap, right: AnyMap): boolean {
  const keys = keysOf(left);
  if (keys.length !== keysOf(right).length) return false;
  return keys.every((key) => {
    const other = knownEntryOf(right, key);
    return other !== undefined && equals(knownEntryOf(left, key) ?? null, other);
  });
}

export function includes(list: List, wanted: Value): boolean {
  spend(list.length);
  for (const item of list) if (equals(wanted, item)) return true;
  return false;
}

export function isOrdered(value: Value): boolean {
  return compare(value, value) !== NO_OVERLOAD;
}

/** Negative, zero or positive. */
export function compare(left: Value, right: Value): number | CelError {
  if (typeof left === 'string') return typeof right === 'string' ? compareText(left, right) : NO_OVERLOAD;
  const order = compareNumbers(left, right);
  if (Number.isNaN(order) || Number.isNaN(left)) return NAN_HAS_NO_ORDER;
  if (order !== undefined) return order;
  if (typeof left === 'boolean' && typeof right === 'boolean') return Number(left) - Number(right);
  if (left instanceof Bytes && right instanceof Bytes) {
    spendOnText(left.value.length);
    return left.value.compare(right.value);
  }
  if (left instanceof Timestamp && right instanceof Timestamp) return Number(left.nanos - right.nanos);
  if (left instanceof Duration && right instanceof Duration) return Number(left.nanos - right.nanos);
  return NO_OVERLOAD;
}

/** By code point. JavaScript's own order, by UTF-16 unit, puts emoji before U+FFFD. */
export function compareText(left: string, right: string): number {
  let at = 0;
  while (at < left.length && left.charCodeAt(at) === right.charCodeAt(at)) at++;
  spendOnText(at);
  return (left.codePointAt(at) ?? -1) - (right.codePointAt(at) ?? -1);
}
