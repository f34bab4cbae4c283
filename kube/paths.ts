import { getOwn, isObject } from './json.ts';
import type { Json } from './types.ts';

/** A key that stands for a place in a list. */
export const INDEX = /^[+-]?\d+$/;

/** The keys of a JSON Pointer (RFC 6901), such as `/metadata/labels/a~1b`. */
export function keysOfPointer(pointer: string): string[] {
  const [, ...keys] = pointer.split('/');
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** The value that these keys lead to. A negative index counts from the end of its list. */
export function valueAt(root: unknown, keys: readonly string[]): Json | undefined {
  let node = root as Json | undefined;
  for (const key of keys) {
    if (Array.isArray(node)) node = INDEX.test(key) ? node.at(Number(key)) : undefined;
    else node = isObject(node) ? getOwn(node, key) : undefined;
  }
  return node;
}
