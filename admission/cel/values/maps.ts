import { spend } from '../limits.ts';
import { amountOf } from './numbers.ts';
import { Box, isJsonMap, type JsonMap, type Result, Unknown, type Value } from './value.ts';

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

export function entryOf(map: AnyMap, key: Value): Value | Unknown | undefined {
  if (map instanceof BuiltMap) return map.get(key);
  return typeof key === 'string' && Object.hasOwn(map, key) ? map[key] : undefined;
}

/** A mutator may have left a field undefined, which JSON would drop. */
function isThere(member: Value | Unknown | undefined): boolean {
  if (member instanceof Unknown && !member.isPresent) throw member.evidence;
  return member !== undefined;
}

/** @throws {MissingEvidence} when it is not known whether a member is there. */
export function keysOf(map: AnyMap): Value[] {
  const keys = map instanceof BuiltMap ? map.keys() : Object.keys(map).filter((key) => isThere(map[key]));
  spend(4 * keys.length);
  return keys;
}

/** @throws {MissingEvidence} when the member is not known. */
export function knownEntryOf(map: AnyMap, key: Value): Value | undefined {
  const member = entryOf(map, key);
  if (member instanceof Unknown) throw member.evidence;
  return member;
}

export function entriesOf(map: AnyMap): [key: Value, value: Value][] {
  return keysOf(map).map((key) => [key, knownEntryOf(map, key) ?? null]);
}
