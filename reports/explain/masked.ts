import { getOwn, isEqual, isObject } from '../../kube/json.ts';
import type { Json } from '../../kube/types.ts';
import { MASK } from '../../processors/replay/masking.ts';
import type { FieldChange } from './types.ts';

export type Path = readonly (string | number)[];

/** `spec.containers[0].image`, `metadata.labels["app.kubernetes.io/name"]`. */
export const pathText = (path: Path): string =>
  path
    .map((key, n) => (/^[A-Za-z_]\w*$/.test(`${key}`) ? `${n ? '.' : ''}${key}` : `[${JSON.stringify(key)}]`))
    .join('');

/** By place and not by kind, so that a pod template inside a custom resource is covered too. */
function isPrivate(path: Path, value: string): boolean {
  const [third, second, last] = [path.at(-3), path.at(-2), path.at(-1)];
  if (/^(data|binaryData|stringData)$/.test(`${path[0]}`) || path.includes('args')) return true;
  if (second === 'command' ? last !== 0 || /\s/.test(value) : last === 'command') return true;
  if ((third === 'env' || third === 'httpHeaders') && last === 'value') return true;
  // Deployment tools copy the whole manifest into an annotation.
  return second === 'env' || (second === 'annotations' && /\b(env|args|command|data|binaryData)\\?"?:/.test(value));
}

/** A copy of the value at a path of some object, without env values, arguments, ConfigMap data or managed fields. */
export function masked(value: unknown, path: Path = []): Json {
  if (typeof value === 'string') return isPrivate(path, value) ? MASK : value;
  if (Array.isArray(value)) return value.map((item, n) => masked(item, [...path, n]));
  if (!isObject(value)) return value as Json;
  const shown = Object.entries(value).filter(([key, item]) => key !== 'managedFields' && item !== undefined);
  return Object.fromEntries(shown.map(([key, item]) => [key, masked(item, [...path, key])]));
}

export const changeAt = (op: string, path: Path, value: unknown): FieldChange => ({
  path: pathText(path),
  op,
  value: masked(value, path),
});

/** What differs between two versions of an object. An item put into a list shows as that alone. */
export function changesBetween(before: unknown, after: unknown, path: Path = []): FieldChange[] {
  if (isEqual(before, after)) return [];
  if (isObject(before) && isObject(after)) {
    const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])];
    return keys.flatMap((key) => changesBetween(getOwn(before, key), getOwn(after, key), [...path, key]));
  }
  if (Array.isArray(before) && Array.isArray(after) && before.length <= after.length) {
    const idOf = (item: Json) => (isObject(item) && item.name) || item;
    const changes: FieldChange[] = [];
    let old = 0;
    for (const [n, item] of after.entries()) {
      const mustPair = after.length - n === before.length - old;
      const isPaired = mustPair || (old < before.length && isEqual(idOf(before[old]), idOf(item)));
      changes.push(...changesBetween(isPaired ? before[old++] : undefined, item, [...path, n]));
    }
    return changes;
  }
  return [changeAt(after === undefined ? 'remove' : before === undefined ? 'add' : 'replace', path, after)];
}
