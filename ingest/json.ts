import type { Json, JsonObject } from '../kube/types.ts';
import { MAX_DEPTH } from './limits.ts';

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const asObject = (value: Json | undefined) => (isObject(value) ? value : undefined);
export const asString = (value: Json | undefined) => (typeof value === 'string' && value ? value : undefined);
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

/** Everything up to the next bracket that is outside a string. The count bounds the regex engine's stack. */
const TO_BRACKET = /[^"{}[\]]*(?:"[^"\\\n]*(?:\\.[^"\\\n]*)*"[^"{}[\]]*){0,1000}/y;

/** Where the object or array that opens at `start` ends, going by brackets alone. -1 if it does not, or is too deep. */
export function endOfValue(text: string, start: number): number {
  let depth = 0;
  for (let position = start; depth <= MAX_DEPTH; position = TO_BRACKET.lastIndex) {
    const char = text[position];
    if (char === '{' || char === '[') depth++;
    else if (char === '}' || char === ']') depth--;
    else if (char !== '"') return -1;
    if (depth === 0) return position + 1;
    TO_BRACKET.lastIndex = char === '"' ? position : position + 1;
    TO_BRACKET.test(text);
    if (TO_BRACKET.lastIndex === position) return -1;
  }
  return -1;
}
