import { isObject } from '../json.ts';
import { BUILT_IN_RESOURCES, resourceOf } from '../resources.ts';
import type { KubeObject } from '../types.ts';
import { applyConfiguration } from './apply-configuration.ts';
import { applyEitherPatch } from './either-patch.ts';
import { applyJsonPatch } from './json-patch.ts';
import { applyMergePatch } from './merge-patch.ts';
import { PatchError } from './patch-error.ts';
import { applyStrategicPatch } from './strategic-patch.ts';

export { applyConfiguration, applyJsonPatch, applyMergePatch, applyStrategicPatch, PatchError };

interface Hints {
  /** Set for a server-side apply. */
  readonly apply?: boolean;
  /** The object that the server stored, where the log has it. */
  readonly result?: KubeObject;
}

/**
 * Applies the body of a PATCH to a copy of the object. The audit log does not record Content-Type, so the type is inferred.
 * @throws {PatchError}
 */
export function applyPatch<T extends KubeObject>(old: T, patch: unknown, { apply, result }: Hints = {}): T {
  if (Array.isArray(patch)) return applyJsonPatch(old, patch);
  if (!isObject(patch)) throw new PatchError('invalid JSON document');
  if (apply) return applyConfiguration(old, patch);
  return BUILT_IN_RESOURCES.has(resourceOf(old)) ? applyEitherPatch(old, patch, result) : applyMergePatch(old, patch);
}
