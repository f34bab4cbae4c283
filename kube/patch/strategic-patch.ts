import { clone, getOwn, isObject, setOwn } from '../json.ts';
import type { Json, JsonObject } from '../types.ts';
import { listKeys } from './merge-keys.ts';
import { PatchError } from './patch-error.ts';

const SET_ORDER = '$setElementOrder/';
const DELETE_VALUES = '$deleteFromPrimitiveList/';

/**
 * A strategic merge patch to a built-in kind, ordering list items as apimachinery's `strategicpatch` does.
 * @throws {PatchError}
 */
export function applyStrategicPatch<T>(document: T, patch: unknown): T {
  if (!isObject(document) || !isObject(patch)) throw new PatchError('invalid JSON document');
  return mergeObject(clone(document), clone(patch), '') as T;
}

function mergeObject(target: JsonObject, patch: JsonObject, parent: string): JsonObject {
  const { $patch, $retainKeys, ...fields } = patch;
  if ($patch === 'replace') return fields;
  if ($patch === 'delete') return {};
  if ($patch !== undefined) throw unknownDirective(patch);
  if ($retainKeys !== undefined) retain(target, fields, $retainKeys);

  const before = { ...target };
  for (const [field, value] of Object.entries(fields)) {
    if (value === undefined || field.startsWith(SET_ORDER) || field.startsWith(DELETE_VALUES)) continue;
    const merged = value === null ? undefined : mergeValue(getOwn(target, field), value, parent, field);
    if (merged === undefined) delete target[field];
    else setOwn(target, field, merged);
  }
  for (const [directive, items] of Object.entries(fields)) {
    const field = directive.slice(directive.indexOf('/') + 1);
    const list = getOwn(target, field);
    if (!Array.isArray(list) || !Array.isArray(items)) continue;
    if (directive === DELETE_VALUES + field) {
      setOwn(
        target,
        field,
        list.filter((item) => !items.includes(item)),
      );
    } else if (directive === SET_ORDER + field) {
      const original = getOwn(before, field);
      const key = listKeys(parent, field)?.keys[0];
      setOwn(target, field, inOrder(list, items, Array.isArray(original) ? refilled(original, list, key) : [], key));
    }
  }
  return target;
}

function retain(target: JsonObject, fields: JsonObject, kept: Json): void {
  const isSet = (field: string) => fields[field] !== null && !field.startsWith('$');
  if (!Array.isArray(kept) || Object.keys(fields).some((field) => isSet(field) && !kept.includes(field))) {
    throw new PatchError('invalid patch format of retainKeys');
  }
  for (const field of Object.keys(target)) if (!kept.includes(field)) delete target[field];
}

function mergeValue(current: Json | undefined, patch: Json, parent: string, field: string): Json | undefined {
  if (isObject(current) && isObject(patch)) return mergeObject(current, patch, field);
  if (!Array.isArray(current) || !Array.isArray(patch)) return withoutDirectives(patch);
  const list = listKeys(parent, field);
  if (!list || list.applyOnly) return patch;
  const [key] = list.keys;
  return key ? mergeList(current, patch, field, key) : inOrder([...new Set([...current, ...patch])], patch, current);
}

function mergeList(current: Json[], patch: Json[], field: string, key: string): Json[] {
  if (!patch.every(isObject)) throw new PatchError('list element types are not identical');
  const idOf = (item: JsonObject) => {
    if (Object.hasOwn(item, key)) return item[key];
    throw new PatchError(`map: ${goText(item)} does not contain declared merge key: ${key}`);
  };
  const items = patch.filter((item) => item.$patch === undefined);
  let kept = current.filter(isObject);
  for (const item of patch) {
    if (item.$patch === 'delete') {
      const id = idOf(item);
      kept = kept.filter((other) => other[key] !== id);
    } else if (item.$patch === 'merge') throw new PatchError('merging lists cannot yet be specified in the patch');
    else if (item.$patch !== undefined && item.$patch !== 'replace') throw unknownDirective(item);
  }
  if (patch.some((item) => item.$patch === 'replace')) return items;

  const merged = [...kept];
  for (const item of items) {
    const id = idOf(item);
    const match = merged.find((other) => other[key] === id);
    if (match) mergeObject(match, item, field);
    else merged.push(item);
  }
  return inOrder(merged, items, kept, key);
}

/** Upstream merges in place before it reads the old order, so new items have taken the room that deletions left. */
function refilled(original: Json[], merged: Json[], key: string | undefined): Json[] {
  if (!key) return original;
  return [...new Set([...original.filter((item) => merged.includes(item)), ...merged])].slice(0, original.length);
}

/** Sorts the items that `order` names. Any other goes before a named one only if it did so in `original`. */
function inOrder(items: Json[], order: Json[], original: Json[], key?: string): Json[] {
  const idOf = (item: Json | undefined) => (key && isObject(item) ? item[key] : item);
  const rankIn = (list: Json[]) => {
    const ranks = new Map(list.map((item, index) => [idOf(item), index] as const).reverse());
    return (item: Json | undefined) => ranks.get(idOf(item)) ?? Number.NaN;
  };
  const wanted = rankIn(order);
  const was = rankIn(original);
  const others = items.filter((item) => Number.isNaN(wanted(item)));
  const sorted: Json[] = [];
  for (const item of items.filter((named) => wanted(named) >= 0).sort((a, b) => wanted(a) - wanted(b))) {
    while (others.length > 0 && was(others[0]) < was(item)) sorted.push(...others.splice(0, 1));
    sorted.push(item);
  }
  return [...sorted, ...others];
}

/** A value with nothing to merge into. What carries a directive is dropped, and so are nulls. */
function withoutDirectives(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map(withoutDirectives).filter((item) => item !== undefined);
  if (!isObject(value)) return value ?? undefined;
  if (value.$patch !== undefined) return undefined;
  const entries = Object.entries(value).map(([field, inner]) => [field, withoutDirectives(inner)] as const);
  return Object.fromEntries(entries.filter(([field, inner]) => inner !== undefined && !field.startsWith('$')));
}

function unknownDirective(patch: JsonObject): PatchError {
  return new PatchError(`unknown patch type: ${goText(patch.$patch)} in map: ${goText(patch)}`);
}

/** Go's `%v`. */
function goText(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(goText).join(' ')}]`;
  if (!isObject(value)) return String(value ?? '<nil>');
  const fields = Object.keys(value).sort();
  return `map[${fields.map((field) => `${field}:${goText(value[field])}`).join(' ')}]`;
}
