import { spend } from '../limits.ts';
import { mapsEqual } from './equality.ts';
import { BuiltMap, entriesOf } from './maps.ts';
import { Box, isList, type Value } from './value.ts';

/** An `Object{...}`, `Object.spec{...}` or `JSONPatch{...}` of a mutating policy. */
export class Struct extends Box {
  readonly #name: string;
  readonly fields: BuiltMap;

  constructor(name: string, fields: BuiltMap) {
    super();
    this.#name = name;
    this.fields = fields;
  }

  get typeName(): string {
    return this.#name;
  }

  equals(other: Struct): boolean {
    return mapsEqual(this.fields, other.fields);
  }

  override field(name: string): Value | undefined {
    return this.fields.get(name);
  }
}

/** The server's complaint, a line for each, when a nested object is not named after its path, as `Object.spec` is. */
export function typeNameMismatch(value: Value): string | undefined {
  return value instanceof Struct ? mismatches(value, value.typeName).join('\n') || undefined : undefined;
}

function mismatches(value: Value, path: string): string[] {
  spend(1);
  if (isList(value)) return value.flatMap((item) => mismatches(item, path));
  if (value instanceof BuiltMap) return entriesOf(value).flatMap(([, item]) => mismatches(item, path));
  if (!(value instanceof Struct)) return [];
  const inner = entriesOf(value.fields).flatMap(([name, item]) => mismatches(item, `${path}.${name}`));
  if (value.typeName === path) return inner;
  const complaint = `unexpected type name "${value.typeName}", expected "${path}"`;
  return [`${complaint}, which matches field name path from root Object type`, ...inner];
}
