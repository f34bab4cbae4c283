import { applyDefaults } from '../defaults.ts';
import { clone, isEqual, isObject } from '../json.ts';
import type { JsonObject, KubeObject } from '../types.ts';
import { applyMergePatch } from './merge-patch.ts';
import { PatchError } from './patch-error.ts';
import { applyStrategicPatch } from './strategic-patch.ts';

/**
 * Applies a patch that the server took for a built-in kind, and so was a merge patch or a strategic one. They differ
 * on a keyed list, which the first replaces and the second adds to. `result` is what the server made of it.
 */
export function applyEitherPatch<T extends KubeObject>(old: T, patch: JsonObject, result: KubeObject | undefined): T {
  let strategic: T;
  try {
    strategic = applyStrategicPatch(old, patch);
  } catch (error) {
    if (error instanceof PatchError) return applyMergePatch(old, patch);
    throw error;
  }
  if (!result && !setsFinalizers(patch)) return strategic;
  const merged = applyMergePatch(old, patch);
  return !result || isCloser(merged, strategic, result) ? merged : strategic;
}

/** Controllers drop a finalizer by sending the rest as a merge patch. Their strategic patches give the order too. */
function setsFinalizers({ metadata }: JsonObject): boolean {
  return isObject(metadata) && Boolean(metadata.finalizers) && !metadata['$setElementOrder/finalizers'];
}

/** Whether the result lacks most of what only the strategic reading keeps. A mutator may have put some of it back. */
function isCloser(merged: KubeObject, strategic: KubeObject, result: KubeObject): boolean {
  if (isEqual(merged, strategic)) return false;
  const inMerged = new Set(leavesOf(applyDefaults(clone(merged))));
  const inResult = new Set(leavesOf(result));
  const kept = leavesOf(applyDefaults(clone(strategic))).filter((leaf) => !inMerged.has(leaf));
  return kept.filter((leaf) => inResult.has(leaf)).length < kept.length / 2;
}

/** Each plain value with its path. A list's items go by their names, as their places shift. */
function leavesOf(value: unknown, path = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, `${path}[${item?.name ?? ''}]`));
  if (!isObject(value)) return [`${path}=${value}`];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, `${path}.${key}`));
}
