import { spend } from '../limits.ts';
import { amountOf } from './numbers.ts';
import { Box, isJsonMap, type JsonMap, type Result, type Value } from './value.ts';

/** A map that an expression built. Unlike a JSON object, its keys need not be strings. */
export class BuiltMap extends Box {
  readonly #entries = new Map<unknown, readonly [Value, Value]>();

  get typeName(): string {
    return 'map';
  }

  get(key: Value): Value | undefined {
    return this.#entries.get(identityOf(key))?.[1];
  }

  set(key: Value, value: Value): void {
    this.#entries.set(identityOf(key), [key, value]);
  }

  delete(key: Value): void {
    this.#entries.delete(identityOf(key));
  }

  keys(): Value[] {
    return Array.from(this.#entries.values(), ([key]) => key);
  }

  /** Maps are compared in equality.ts, where they can meet JSON objects. */
  equals(other: BuiltMap): boolean {
    return this === other;
  }
}

export type AnyMap = JsonMap | BuiltMap;

/** 1, 1u and 1.0 are one key. */
function identityOf(key: Value): unknown {
  if (typeof key === 'string') return key;
  const amount = amountOf(key);
  if (amount === undefined) return key;
  return typeof amount === 'number' && !Number.isInteger(amount) ? amount : BigInt(amount);
}

export function isMap(value: Result): value is AnyMap {
  return isJsonMap(value) || value instanceof BuiltMap;
}

export function entryOf(map: AnyMap, key: Value): Value | undefined {
  if (map instanceof BuiltMap) return map.get(key);
  return typeof key === 'string' && Object.hasOwn(map, key) ? map[key] : undefined;
}

export function keysOf(map: AnyMap): Value[] {
  // A mutator may have left a field undefined, which JSON would drop.
  const keys = map instanceof BuiltMap ? map.keys() : Object.keys(map).filter((key) => map[key] !== undefined);
  spend(4 * keys.length);
  return keys;
}

export function entriesOf(map: AnyMap): [key: Value, value: Value][] {
  return keysOf(map).map((key) => [key, entryOf(map, key) ?? null]);
}
