// The rules that Kubernetes adds to CEL's type checker.
import { childrenOf, type Item } from '../syntax/tree.ts';
import type { Checked } from './checker.ts';
import { type HasType, isSameType, mismatch, paramOf, type Type } from './types.ts';

/**
 * A list or map literal must hold one type, and a literal pattern or format must be valid.
 * @throws {Problem}
 */
export function checkLiterals(checked: Checked, node = checked.root, mayMix = false): void {
  const isFormat = node.kind === 'call' && node.name === 'format';
  for (const child of childrenOf(node)) checkLiterals(checked, child, mayMix || isFormat);
  if (node.kind === 'call') checked.overloadsOf(node)[0]?.checkLiterals?.(node, checked);
  if (mayMix) return;
  if (node.kind === 'list') requireOneType(checked, node.items);
  if (node.kind === 'map' && !node.name) {
    const keys = node.entries.map(({ key }) => ({ value: key, isOptional: false }));
    requireOneType(checked, keys);
    requireOneType(checked, node.entries);
  }
}

function requireOneType(checked: Checked, items: readonly Item<HasType>[]): void {
  let first: Type | undefined;
  for (const { value, isOptional } of items) {
    const type = isOptional ? paramOf(checked.typeOf(value)) : checked.typeOf(value);
    first ??= type;
    if (!isSameType(first, type)) throw mismatch(first, type, value.at);
  }
}
