import type { Value } from '../values/value.ts';

/** Every node knows its offset in the source. The checker makes a second tree, whose `Extra` is a type. */
type Base<Kind, Extra> = { readonly kind: Kind; readonly at: number } & Extra;

export type Literal<Extra = unknown> = Base<'literal', Extra> & { readonly value: Value };
export type Name<Extra = unknown> = Base<'name', Extra> & { readonly name: string };

/** `operand.field`, `operand.?field` or `has(operand.field)`. */
export type Select<Extra = unknown> = Base<'select', Extra> & {
  readonly operand: Node<Extra>;
  readonly field: string;
  readonly mode: 'get' | 'optional' | 'has';
};

/** A function, a method (whose receiver is the first argument) or an operator, named as in `_+_`. */
export type Call<Extra = unknown> = Base<'call', Extra> & {
  readonly name: string;
  readonly isMethod: boolean;
  readonly args: readonly Node<Extra>[];
};

export interface Item<Extra = unknown> {
  readonly value: Node<Extra>;
  /** Written with `?`: left out when the value is `optional.none()`. */
  readonly isOptional: boolean;
}

export interface Entry<Extra = unknown> extends Item<Extra> {
  readonly key: Node<Extra>;
}

export type ListLiteral<Extra = unknown> = Base<'list', Extra> & { readonly items: readonly Item<Extra>[] };

/** A map or, with a name, a struct, whose keys are string literals. */
export type MapLiteral<Extra = unknown> = Base<'map', Extra> & {
  readonly name?: string;
  readonly entries: readonly Entry<Extra>[];
};

export type MacroName =
  'all' | 'exists' | 'existsOne' | 'map' | 'transformMap' | 'transformMapEntry' | 'sortBy' | 'optMap' | 'optFlatMap';

/** A macro that binds variables. `filter(x, p)` is a `map` whose body is `x`. */
export type Macro<Extra = unknown> = Base<'macro', Extra> & {
  readonly name: MacroName;
  readonly range: Node<Extra>;
  readonly first: string;
  readonly second: string | undefined;
  readonly filter: Node<Extra> | undefined;
  readonly body: Node<Extra>;
};

export type Node<Extra = unknown> =
  Literal<Extra> | Name<Extra> | Select<Extra> | Call<Extra> | ListLiteral<Extra> | MapLiteral<Extra> | Macro<Extra>;

export function childrenOf<Extra>(node: Node<Extra>): readonly Node<Extra>[] {
  switch (node.kind) {
    case 'select':
      return [node.operand];
    case 'call':
      return node.args;
    case 'list':
      return node.items.map((item) => item.value);
    case 'map':
      return node.entries.flatMap((entry) => [entry.key, entry.value]);
    case 'macro':
      return node.filter ? [node.range, node.filter, node.body] : [node.range, node.body];
    default:
      return [];
  }
}

/** `a.b.c`, when the node is nothing but names and dots. */
export function dottedName(node: Node): string | undefined {
  let suffix = '';
  let inner = node;
  for (; inner.kind === 'select' && inner.mode === 'get'; inner = inner.operand) suffix = `.${inner.field}${suffix}`;
  return inner.kind === 'name' ? inner.name + suffix : undefined;
}
