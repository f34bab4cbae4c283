import { clone, getOwn, isObject, setOwn } from '../json.ts';
import type { Json, JsonObject } from '../types.ts';

/** RFC 7386: objects merge, null deletes, and everything else, lists included, replaces. */
export function applyMergePatch<T>(document: T, patch: unknown): T {
  return merge(clone(document) as Json, clone(patch) as Json) as T;
}

function merge(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const merged: JsonObject = isObject(target) ? target : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else if (value !== undefined) setOwn(merged, key, merge(getOwn(merged, key), value));
  }
  return merged;
}
