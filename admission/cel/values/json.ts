import { setOwn } from '../../../kube/json.ts';
import type { Json, JsonObject } from '../../../kube/types.ts';
import { spend, spendOnText } from '../limits.ts';
import { type AnyMap, entriesOf, isMap } from './maps.ts';
import { amountOf } from './numbers.ts';
import { Optional } from './optional.ts';
import { Struct } from './struct.ts';
import { Duration, Timestamp } from './time.ts';
import { Bytes, CelError, isList, typeNameOf, type Value } from './value.ts';

/**
 * A copy of a result as plain JSON. Bytes become base64, and times their usual text.
 * @throws {MissingEvidence} when the result is too large to replay.
 */
export function toJson(value: Value): Json | CelError {
  spend(4);
  if (typeof value === 'string') spendOnText(value.length);
  if (value === null || typeof value === 'boolean' || typeof value === 'string') return value;
  const amount = amountOf(value);
  if (amount !== undefined) return Number(amount);
  if (isList(value)) {
    const items = value.map(toJson);
    return items.find((item) => item instanceof CelError) ?? (items as Json[]);
  }
  if (isMap(value)) return toObject(value);
  if (value instanceof Struct) return toObject(value.fields);
  if (value instanceof Bytes) return toJson(value.value.toString('base64'));
  if (value instanceof Timestamp || value instanceof Duration) return String(value);
  if (value instanceof Optional) {
    return value.value === undefined ? new CelError('optional.none() dereference') : toJson(value.value);
  }
  return new CelError(`type conversion error from '${typeNameOf(value)}' to JSON`);
}

function toObject(map: AnyMap): JsonObject | CelError {
  const object: JsonObject = {};
  for (const [key, item] of entriesOf(map)) {
    if (typeof key !== 'string') return new CelError(`map key is of type ${typeNameOf(key)}, not string`);
    const json = toJson(item);
    if (json instanceof CelError) return json;
    setOwn(object, key, json);
  }
  return object;
}
