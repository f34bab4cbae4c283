import { Problem } from '../compile-error.ts';
import type { Macro } from '../syntax/tree.ts';
import type { Type, Typed } from './types.ts';
import { BOOL, DYN, INT, listOf, mapOf, mismatch, ORDERED_TYPES, optionalOf, paramOf, shortName } from './types.ts';
import type { Unifier } from './unifier.ts';

/** The types of the one or two variables that a macro binds. */
export function macroVariables(macro: Macro, range: Typed, unifier: Unifier): [first: Type, second: Type] {
  if (macro.name === 'optMap' || macro.name === 'optFlatMap') {
    return [paramOf(conform(range, optionalOf(unifier.fresh()), unifier)), DYN];
  }
  const type = unifier.resolve(range.type);
  if (type.name === 'list') return macro.second ? [INT, paramOf(type)] : [paramOf(type), DYN];
  if (type.name === 'map' && macro.name !== 'sortBy') return [paramOf(type), paramOf(type, 1)];
  if (type !== DYN && !type.isVariable) {
    const rule = 'cannot be range of a comprehension (must be list, map, or dynamic)';
    throw new Problem(`expression of type '${shortName(type)}' ${rule}`, range.at);
  }
  unifier.match([DYN], [type]);
  return [DYN, DYN];
}

export function macroType(macro: Macro, first: Type, body: Typed, unifier: Unifier): Type {
  switch (macro.name) {
    case 'map':
      return listOf(body.type);
    case 'transformMap':
      return mapOf(first, body.type);
    case 'transformMapEntry':
      return conform(body, mapOf(unifier.fresh(), unifier.fresh()), unifier);
    case 'optMap':
      return optionalOf(body.type);
    case 'optFlatMap':
      return body.type === DYN ? DYN : conform(body, optionalOf(unifier.fresh()), unifier);
    case 'sortBy':
      if (ORDERED_TYPES.some((type) => unifier.match([body.type], [type]))) return listOf(first);
      throw new Problem(`sortBy cannot order by a key of type '${shortName(body.type)}'`, body.at);
    default:
      return conform(body, BOOL, unifier);
  }
}

function conform(node: Typed, wanted: Type, unifier: Unifier): Type {
  if (!unifier.match([node.type], [wanted])) throw mismatch(unifier.resolve(wanted, DYN), node.type, node.at);
  return unifier.resolve(wanted);
}
