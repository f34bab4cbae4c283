import { clone, getOwn, isObject, setOwn } from '../json.ts';
import type { Json, JsonObject } from '../types.ts';
import { isAtomicObject, listKeys } from './merge-keys.ts';

/**
 * Merges a partial object by list keys, as server-side apply does. Field ownership is not modelled, so a field
 * that the applier has stopped sending stays.
 */
export function applyConfiguration<T>(document: T, configuration: unknown): T {
  return merge(clone(document) as Json, clone(configuration) as Json, '', '') as T;
}

function merge(current: Json | undefined, applied: Json, parent: string, field: string): Json {
  if (Array.isArray(applied)) {
    const keys = listKeys(parent, field)?.keys;
    return keys && Array.isArray(current) ? mergeList(current, applied, keys, field) : applied;
  }
  if (!isObject(applied)) return applied;
  const merged: JsonObject = isObject(current) && !isAtomicObject(field) ? current : {};
  for (const [key, value] of Object.entries(applied)) {
    if (value === null) delete merged[key];
    else if (value !== undefined) setOwn(merged, key, merge(getOwn(merged, key), value, field, key));
  }
  return merged;
}

/** Applied items come in their own order, a new one just before the next shared item; the others keep their places. */
function mergeList(current: Json[], applied: Json[], keys: readonly string[], field: string): Json[] {
  const idOf = (item: Json) =>
    JSON.stringify(isObject(item) ? keys.map((key) => item[key] ?? (key === 'protocol' ? 'TCP' : null)) : item);
  const existing = new Map(current.map((item) => [idOf(item), item]));
  const appliedIds = new Set(applied.map(idOf));
  const waiting = applied.map((item) => ({ id: idOf(item), item: merge(existing.get(idOf(item)), item, '', field) }));
  const merged: Json[] = [];
  for (const item of current) {
    const id = idOf(item);
    const nextShared = waiting.findIndex((entry) => existing.has(entry.id));
    if (!appliedIds.has(id)) merged.push(item);
    else if (waiting[nextShared]?.id === id)
      merged.push(...waiting.splice(0, nextShared + 1).map((entry) => entry.item));
  }
  return [...merged, ...waiting.map((entry) => entry.item)];
}
