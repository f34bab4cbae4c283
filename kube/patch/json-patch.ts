import { clone, getOwn, isEqual, isObject, setOwn } from '../json.ts';
import { INDEX, keysOfPointer, valueAt } from '../paths.ts';
import type { Json, JsonObject } from '../types.ts';
import { PatchError } from './patch-error.ts';

type Parent = JsonObject | Json[];

/** The server's limits. Without the second, forty `copy` operations could double a document forty times. */
const MAX_OPERATIONS = 10_000;
const MAX_COPIED_BYTES = 3 * 1024 * 1024;

/**
 * RFC 6902 as the server's library (evanphx/json-patch v4) reads it: `replace` may create a key, a missing key
 * reads as null, and a negative index counts from the end.
 * @throws {PatchError}
 */
export function applyJsonPatch<T>(document: T, operations: unknown): T {
  if (!Array.isArray(operations) || !operations.every(isObject)) {
    throw new PatchError('a JSON patch must be a list of operations');
  }
  if (operations.length > MAX_OPERATIONS) {
    throw new PatchError(
      `The allowed maximum operations in a JSON patch is ${MAX_OPERATIONS}, got ${operations.length}`,
    );
  }
  let root = clone(document) as Json;
  let copiedBytes = 0;
  for (const operation of operations) {
    const op = operation.op ?? 'unknown';
    const value = clone(operation.value ?? null);
    const pointer = (field: 'path' | 'from'): string => {
      const text = operation[field];
      if (typeof text === 'string') return text;
      throw new PatchError(`${op} operation failed to decode ${field}: missing value`);
    };
    const slotAt = (path: string, missing: string, shown = path): Slot => {
      const slot = find(root, path, `error in ${op} for path: '${path}'`);
      if (slot) return slot;
      throw new PatchError(`${op} operation does not apply: ${missing}: ${shown}: missing value`);
    };

    if (op === 'add' || op === 'remove') {
      const path = pointer('path');
      const slot = slotAt(path, 'doc is missing path', `"${path}"`);
      if (op === 'add') insert(slot, value);
      else remove(slot);
    } else if (op === 'replace') {
      const path = pointer('path');
      if (path === '') root = value;
      else replace(slotAt(path, 'doc is missing path'), value, path);
    } else if (op === 'test') {
      const path = pointer('path');
      const found = path === '' ? root : read(slotAt(path, 'is missing path'));
      if (!isEqual(found, value)) throw new PatchError(`testing value ${path} failed: test failed`);
    } else if (op === 'move' || op === 'copy') {
      const source = slotAt(pointer('from'), 'doc is missing from path');
      const taken = clone(read(source));
      if (op === 'move') remove(source);
      else copiedBytes += JSON.stringify(taken).length;
      if (copiedBytes > MAX_COPIED_BYTES) {
        const limit = `exceeding the limit ${MAX_COPIED_BYTES}`;
        throw new PatchError(
          `Unable to complete the copy, the accumulated size increase of copy is ${copiedBytes}, ${limit}`,
        );
      }
      insert(slotAt(pointer('path'), 'doc is missing destination path'), taken);
    } else {
      throw new PatchError(`Unexpected kind: ${op}`);
    }
  }
  return root as T;
}

/** A place in the document, which may be empty. `context` opens the message of an error there. */
interface Slot {
  readonly parent: Parent;
  readonly key: string;
  readonly context: string;
}

function find(root: Json, path: string, context: string): Slot | undefined {
  const keys = keysOfPointer(path);
  const key = keys.pop();
  const parent = valueAt(root, keys);
  return key !== undefined && typeof parent === 'object' && parent ? { parent, key, context } : undefined;
}

function indexIn(length: number, { key, context }: Slot): number {
  if (!INDEX.test(key)) throw new PatchError(`${context}: strconv.Atoi: parsing "${key}": invalid syntax`);
  const index = Number(key);
  if (index < length && index >= -length) return index < 0 ? index + length : index;
  throw new PatchError(`${context}: Unable to access invalid index: ${index}: invalid index referenced`);
}

function read(slot: Slot): Json {
  const { parent, key } = slot;
  return (Array.isArray(parent) ? parent[indexIn(parent.length, slot)] : getOwn(parent, key)) ?? null;
}

function insert(slot: Slot, value: Json): void {
  const { parent, key } = slot;
  if (!Array.isArray(parent)) setOwn(parent, key, value);
  else if (key === '-') parent.push(value);
  else {
    const context = INDEX.test(key) ? slot.context : `${slot.context}: value was not a proper array index: '${key}'`;
    parent.splice(indexIn(parent.length + 1, { ...slot, context }), 0, value);
  }
}

function replace({ parent, key }: Slot, value: Json, path: string): void {
  if (!Array.isArray(parent)) setOwn(parent, key, value);
  else if (INDEX.test(key) && parent.at(Number(key)) !== undefined) parent.splice(Number(key), 1, value);
  else throw new PatchError(`replace operation does not apply: doc is missing key: ${path}: missing value`);
}

function remove(slot: Slot): void {
  const { parent, key, context } = slot;
  if (Array.isArray(parent)) parent.splice(indexIn(parent.length, slot), 1);
  else if (Object.hasOwn(parent, key)) delete parent[key];
  else throw new PatchError(`${context}: Unable to remove nonexistent key: ${key}: missing value`);
}
