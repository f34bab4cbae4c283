import { getOwn, isEmpty, isEqual, isObject } from '../../../kube/json.ts';
import { valueAt } from '../../../kube/paths.ts';
import type { Operation, ResourceId, Target } from '../../../kube/types.ts';
import type { Attributes } from '../../plugin.ts';

/** A `handles` for one resource or subresource, spelt like `pods` or `ingresses.networking.k8s.io/status`. */
export function on(what: ResourceId, ...operations: Operation[]): (target: Target) => boolean {
  const [id = '', subresource = ''] = what.split('/');
  const [resource, ...groupParts] = id.split('.');
  const group = groupParts.join('.');
  return (target) =>
    target.resource === resource &&
    target.subresource === subresource &&
    target.group === group &&
    operations.includes(target.operation);
}

/** Whether the request is a patch that cannot change any of these dotted paths, whatever the stored object holds. */
export function leavesAlone(request: Attributes, ...paths: string[]): boolean {
  const patch = request.operation === 'UPDATE' ? request.patch() : undefined;
  if (Array.isArray(patch)) {
    const touched = patch.flatMap((step) => (step?.op === 'move' ? [step.path, step.from] : [step?.path]));
    return paths.every((path) => {
      const pointer = `/${path.replaceAll('.', '/')}/`;
      return !touched.some((other) => pointer.startsWith(`${other}/`) || `${other}/`.startsWith(pointer));
    });
  }
  // A body with a kind may be an apply, which removes what it no longer mentions.
  return isObject(patch) && !patch.kind && !paths.some((path) => mentions(patch, path.split('.')));
}

function mentions(node: unknown, [key, ...rest]: string[]): boolean {
  if (node === undefined) return false;
  if (key === undefined || !isObject(node) || node.$patch || node.$retainKeys) return true;
  return Object.keys(node).some((name) => name.endsWith(`/${key}`)) || mentions(getOwn(node, key), rest);
}

/** Whether an UPDATE changes the value at a dotted path. The objects are read only if the patch does not settle it. */
export function changes(request: Attributes, path: string): boolean {
  if (leavesAlone(request, path)) return false;
  const keys = path.split('.');
  const [value, old] = [valueAt(request.object(), keys), valueAt(request.oldObject(), keys)];
  // To the server, an empty list or map is the same as none.
  return !isEqual(value, old) && !(isEmpty(value) && isEmpty(old));
}
