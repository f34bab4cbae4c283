import { isObject } from '../../kube/json.ts';
import { applyJsonPatch } from '../../kube/patch/index.ts';
import { keysOfPointer, valueAt } from '../../kube/paths.ts';
import type { Json, JsonObject } from '../../kube/types.ts';

const identityOf = (item: Json) => (isObject(item) ? (item.mountPath ?? item.name ?? JSON.stringify(item)) : item);

/** What injectors add to. Any other value, such as a `securityContext`, is set whole on purpose. */
const COLLECTION =
  /\/(?:labels|annotations|containers|initContainers|volumes|volumeMounts|env|tolerations|imagePullSecrets)$/;

function union(present: Json | undefined, added: Json | undefined): Json | undefined {
  if (isObject(present) && isObject(added)) return { ...present, ...added };
  if (!Array.isArray(present) || !Array.isArray(added)) return added;
  const identities = new Set(added.map(identityOf));
  return [...present.filter((item) => !identities.has(identityOf(item))), ...added];
}

/**
 * Applies a patch that a webhook wrote for a slightly different object. An injector starts a list or a map when
 * there is none and adds to it otherwise, so each `add` is read as whichever of the two fits this object.
 * @throws {PatchError}
 */
export function applyAdapted<T>(object: T, patch: readonly JsonObject[]): T {
  return patch.reduce((current, operation) => {
    const { op, path, value = null } = operation;
    if (op !== 'add' || typeof path !== 'string') return applyJsonPatch(current, [operation]);
    const parentPath = path.slice(0, path.lastIndexOf('/'));
    const key = path.slice(parentPath.length + 1);
    const parent = valueAt(current, keysOfPointer(parentPath));
    if (isObject(parent)) {
      const whole = COLLECTION.test(path) ? union(valueAt(current, keysOfPointer(path)), value) : value;
      return applyJsonPatch(current, [{ op, path, value: whole }]);
    }
    const isItem = /^(?:-|\d+)$/.test(key);
    const start = parent ? [] : [{ op, path: parentPath, value: isItem ? [] : {} }];
    const isPastEnd = isItem && Number(key) > (Array.isArray(parent) ? parent.length : 0);
    return applyJsonPatch(current, [...start, { op, path: isPastEnd ? `${parentPath}/-` : path, value }]);
  }, object);
}
