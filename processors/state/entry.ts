import { isMalformed } from '../../admission/missing-evidence.ts';
import { applyDefaults } from '../../kube/defaults.ts';
import { applyPatch, PatchError } from '../../kube/patch/index.ts';
import type { Pod } from '../../kube/pod.ts';
import { hasSoundPodShape } from '../../kube/pod-shape.ts';
import type { KubeObject, Micros } from '../../kube/types.ts';

/** Who made a request. Under impersonation `user` is the borrowed name. */
export interface Author {
  readonly user: string;
  readonly impersonator?: string;
}

/** One version of an object. With neither `json` nor `object`, it exists but was logged without a body. */
export interface Entry {
  /** Most objects are never looked at again, so they stay text until someone asks. */
  json?: string;
  object?: KubeObject;
  /** The node that a pod has since been bound to. */
  nodeName?: string;
  /** Status patches that were logged without their result, still to be applied. */
  patches?: readonly string[];
  /** Set when it comes from a dump, which may be newer than the moment being replayed: roughly when that was taken. */
  dumpedAt?: Micros;
  /** The highest resourceVersion in that dump. */
  dumpVersion?: number;
  /** Who last changed its pod template, or else wrote it. */
  author?: Author;
  /** For a pod or workload: its controller and its top owner, as `Kind/name`. */
  owner?: string;
  workload?: string;
}

/** Gives every entry the same shape. Spreads and literals would leave V8 dozens to tell apart wherever one is read. */
export function entryOf(entry: Entry): Entry {
  const { json, object, nodeName, patches, dumpedAt, dumpVersion, author, owner, workload } = entry;
  return { json, object, nodeName, patches, dumpedAt, dumpVersion, author, owner, workload } satisfies EveryField;
}

/** Fails the build when a field is added that `entryOf` would drop. */
type EveryField = Record<keyof Entry, unknown>;

export function hasBody(entry: Entry): boolean {
  return entry.json !== undefined || entry.object !== undefined;
}

/** JSON of an object, or undefined for a body that is damaged or is something else. */
export function parseObject<T = KubeObject>(json: string | undefined): T | undefined {
  try {
    const value: unknown = json === undefined ? undefined : JSON.parse(json);
    return typeof value === 'object' && value && hasSoundPodShape(value) ? (value as T) : undefined;
  } catch {
    return undefined;
  }
}

export function objectOf<T = KubeObject>(entry: Entry | undefined): T | undefined {
  if (entry?.json !== undefined) {
    entry.object = parseObject(entry.json);
    entry.json = undefined;
  }
  if (entry?.object && entry.nodeName) {
    const pod = entry.object as Pod;
    entry.object = { ...pod, spec: { ...pod.spec, nodeName: entry.nodeName } } as Pod;
    entry.nodeName = undefined;
  }
  if (entry?.object && entry.patches) {
    entry.object = entry.patches.reduce((object, patch) => withStatus(object, patch), entry.object);
    entry.patches = undefined;
  }
  return entry?.object as T | undefined;
}

/** The object, leaving the entry as text, which the state holds far more cheaply. */
export const peek = <T = KubeObject>(entry: Entry): T | undefined => objectOf<T>(entryOf(entry));

/** Only the status is copied and merged, as the server takes nothing else from such a write. */
function withStatus(object: KubeObject & { status?: unknown }, patch: string): KubeObject {
  const { apiVersion, kind, status } = object;
  const next: typeof object = patched({ apiVersion, kind, status } as KubeObject, parseObject(patch), false);
  return { ...object, status: next.status } as KubeObject;
}

const MOST_PATCHES_WAITING = 16;

/** The next version, worked out only if someone reads it. */
export function withPatch(entry: Entry, patch: string): Entry {
  if (entry.patches?.length === MOST_PATCHES_WAITING) objectOf(entry);
  return { ...entry, patches: [...(entry.patches ?? []), patch] };
}

/** What a logged patch makes of an object. One that does not fit leaves it as it is. */
export function patched(object: KubeObject, patch: unknown, isWhole = true): KubeObject {
  try {
    if (patch === undefined) return object;
    return isWhole ? applyDefaults(applyPatch(object, patch)) : applyPatch(object, patch);
  } catch (error) {
    if (error instanceof PatchError || isMalformed(error)) return object;
    throw error;
  }
}
