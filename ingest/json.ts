import { isObject } from '../kube/json.ts';
import type { Json, JsonObject } from '../kube/types.ts';

export const asObject = (value: Json | undefined) => (isObject(value) ? value : undefined);
export const asString = (value: Json | undefined) => (typeof value === 'string' && value ? value : undefined);
/** Exports often write a number as text. */
export const asNumber = (value: Json | undefined) => (typeof value === 'object' ? Number.NaN : Number(value));
export const asList = (value: Json | undefined) => (Array.isArray(value) ? value : undefined);

/** The value at a path of keys, if every step is an object. */
export function at(value: Json | undefined, ...path: string[]): Json | undefined {
  let found = value;
  for (const key of path) found = asObject(found)?.[key];
  return found;
}

export function mapEntries(
  object: JsonObject,
  map: (key: string, value: Json | undefined) => Json | undefined,
): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(key, value)]));
}

export function tryParse(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Tables and columns hold nested values as JSON text. */
export const nested = (value: Json | undefined) => (typeof value === 'string' ? tryParse(value) : value);
