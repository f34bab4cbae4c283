import { isObject } from '../json.ts';
import { BUILT_IN_RESOURCES, resourceOf } from '../resources.ts';
import type { KubeObject } from '../types.ts';
import { applyConfiguration } from './apply-configuration.ts';
import { applyJsonPatch } from './json-patch.ts';
import { applyMergePatch } from './merge-patch.ts';
import { PatchError } from './patch-error.ts';
import { applyStrategicPatch } from './strategic-patch.ts';

export { applyConfiguration, applyJsonPatch, applyMergePatch, applyStrategicPatch, PatchError };

/**
 * Applies the body of a PATCH to a copy of the object. The audit log does not record Content-Type, so the type is
 * inferred; only a merge patch that replaces a keyed list of a built-in kind is read wrongly, as adding to it.
 * @throws {PatchError}
 */
export function applyPatch<T extends KubeObject>(old: T, patch: unknown, { apply = false } = {}): T {
  if (Array.isArray(patch)) return applyJsonPatch(old, patch);
  if (!isObject(patch)) throw new PatchError('invalid JSON document');
  if (apply) return applyConfiguration(old, patch);
  // Controllers drop a finalizer by sending the rest as a merge patch. Their strategic patches give the order too.
  const { metadata } = patch;
  const setsFinalizers = isObject(metadata) && metadata.finalizers && !metadata['$setElementOrder/finalizers'];
  if (setsFinalizers || !BUILT_IN_RESOURCES.has(resourceOf(old))) return applyMergePatch(old, patch);
  return applyStrategicPatch(old, patch);
}
