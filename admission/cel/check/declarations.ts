import { LIBRARIES } from '../library/index.ts';
import { jsonPatch } from '../library/json-patch.ts';
import { CIDR, IP } from '../library/network.ts';
import type { Library, Overload } from '../library/overload.ts';
import { patchType } from './admission-types.ts';
import type { Declarations } from './checker.ts';
import { DYN, listOf, mapOf, NULL, ORDERED_TYPES, optionalOf, type Type, typeOf } from './types.ts';

function byName(libraries: readonly Library[]): Map<string, Overload[]> {
  const functions = new Map<string, Overload[]>();
  for (const overload of libraries.flat())
    functions.set(overload.name, [...(functions.get(overload.name) ?? []), overload]);
  return functions;
}

const FUNCTIONS = byName(LIBRARIES);
const PATCH_FUNCTIONS = byName([jsonPatch]);
const TYPES: readonly Type[] = [
  ...ORDERED_TYPES,
  NULL,
  listOf(DYN),
  mapOf(DYN, DYN),
  optionalOf(DYN),
  typeOf(DYN),
  IP,
  CIDR,
];

/** Everything that an expression may name: these variables, the libraries, and the types. */
export function declare(variable: (name: string) => Type | undefined, hasPatchTypes = false): Declarations {
  return {
    variable,
    type: (name) => TYPES.find((type) => type.name === name) ?? (hasPatchTypes ? patchType(name) : undefined),
    overloads: (name) => FUNCTIONS.get(name) ?? (hasPatchTypes ? PATCH_FUNCTIONS.get(name) : undefined),
  };
}
