import { getOwn, isEqual, isObject, setOwn } from '../../kube/json.ts';
import { listKeys } from '../../kube/patch/merge-keys.ts';

type Node = Readonly<Record<string, unknown>>;

/** The strategic merge patch from one object to another whose merged lists hold the same items in the same order. */
export function strategicDiff(before: object, after: object, parent = ''): Node {
  const patch: Record<string, unknown> = {};
  for (const field of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [was, is] = [getOwn(before as Node, field), getOwn(after as Node, field)];
    if (!isEqual(was, is)) setOwn(patch, field, changeOf(was, is, parent, field));
  }
  return patch;
}

function changeOf(was: unknown, is: unknown, parent: string, field: string): unknown {
  if (isObject(was) && isObject(is)) return strategicDiff(was, is, field);
  const keys = listKeys(parent, field)?.keys;
  if (!keys || !Array.isArray(was) || !Array.isArray(is)) return is ?? null;
  // Two ports may share a number, and a merge would then change only the first.
  if (new Set(is.map((item) => item[keys[0] ?? ''])).size < is.length) return [{ $patch: 'replace' }, ...is];
  return is.flatMap((item, n) =>
    isEqual(item, was[n])
      ? []
      : [{ ...Object.fromEntries(keys.map((key) => [key, item[key]])), ...strategicDiff(was[n], item, field) }],
  );
}
