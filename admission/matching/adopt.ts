import { applyDefaults } from '../../kube/defaults.ts';
import { isEqual } from '../../kube/json.ts';
import type { KubeObject } from '../../kube/types.ts';
import type { Attributes } from '../plugin.ts';
import { type Finding, inspect } from './schema.ts';

/** A patched object that the server could not read back. Its message is the cause of an internal error. */
export class Undecodable extends Error {}

/** The faults that a patch brought in. One that the object had before is a field newer than our schema. */
export function faultsAdded(object: KubeObject, patched: unknown): Finding[] {
  const isFault = (found: Finding) => found.is === 'unknown' || (found.is === 'mistyped' && found.value !== null);
  const faults = inspect(patched, object).filter(isFault);
  const earlier = new Set(
    faults.length > 0
      ? inspect(object, object)
          .filter(isFault)
          .map((it) => it.keyedPath)
      : [],
  );
  return faults.filter(({ keyedPath }) => !earlier.has(keyedPath));
}

/**
 * Makes a patched copy the request's object, as the server does by decoding it: unknown fields go, defaults come.
 * Tells whether that changed the object.
 * @throws {Undecodable}
 */
export function adopt(
  request: Attributes,
  patched: KubeObject,
  faults = faultsAdded(request.object(), patched),
): boolean {
  for (const fault of faults) {
    if (fault.is === 'mistyped')
      throw new Undecodable(`json: cannot unmarshal ${fault.path || 'the object'}: expected ${fault.expected}`);
    if (fault.is === 'unknown') delete fault.parent[fault.key];
  }
  applyDefaults(patched);
  const object = request.object<Record<string, unknown>>();
  if (isEqual(object, patched)) return false;
  for (const key of Object.keys(object)) delete object[key];
  Object.defineProperties(object, Object.getOwnPropertyDescriptors(patched));
  return true;
}
