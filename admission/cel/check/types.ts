import { Problem } from '../compile-error.ts';
import type { Node } from '../syntax/tree.ts';
import { type AnyMap, isMap } from '../values/maps.ts';
import { type Double, isDouble, Uint } from '../values/numbers.ts';
import { Optional } from '../values/optional.ts';
import { Duration, Timestamp } from '../values/time.ts';
import { type Box, Bytes, type Int, isInt, isList, TypeValue, type Value } from '../values/value.ts';

/** A type as the checker sees it. `T` is how its values are held, which gives library functions their signatures. */
export interface Type<T extends Value = Value> {
  readonly name: string;
  readonly params: readonly Type[];
  /** The run-time test. As on the server, it looks only at the first item of a list. */
  readonly accepts: (value: Value) => value is T;
  /** A placeholder in a signature, or for a type that is yet to be inferred. */
  readonly isVariable?: boolean;
  readonly isNullable?: boolean;
  /** For a struct: a field's type, or undefined when it has no such field. */
  readonly fieldType?: (name: string) => Type | undefined;
}

export interface HasType {
  readonly type: Type;
}

export type Typed = Node<HasType>;

function plain<T extends Value>(name: string, accepts: (value: Value) => value is T, params: Type[] = []): Type<T> {
  return { name, params, accepts };
}

function boxed<T extends Box>(name: string, kind: new (...args: never[]) => T): Type<T> {
  return plain(name, (value): value is T => value instanceof kind);
}

/** The type of a class of values. Any of them may be compared with null. */
export function opaque<T extends Box>(name: string, kind: new (...args: never[]) => T): Type<T> {
  return { ...boxed(name, kind), isNullable: true };
}

export const DYN = plain('dyn', (_): _ is Value => true);
export const NULL: Type<null> = { ...plain('null_type', (value) => value === null), isNullable: true };
export const BOOL = plain('bool', (value) => typeof value === 'boolean');
export const STRING = plain('string', (value) => typeof value === 'string');
export const INT = plain<Int>('int', isInt);
export const DOUBLE = plain<Double>('double', isDouble);
export const UINT = boxed('uint', Uint);
export const BYTES = boxed('bytes', Bytes);
export const DURATION = opaque('google.protobuf.Duration', Duration);
export const TIMESTAMP = opaque('google.protobuf.Timestamp', Timestamp);

export const ORDERED_TYPES: readonly Type[] = [INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES];

export function variable(name: string): Type {
  return { ...DYN, name, isVariable: true };
}

export const A = variable('A');
export const B = variable('B');

export function listOf(item: Type): Type<readonly Value[]> {
  const accepts = (value: Value): value is readonly Value[] =>
    isList(value) && (value.length === 0 || item.accepts(value[0] ?? null));
  return plain('list', accepts, [item]);
}

export function mapOf(key: Type, item: Type): Type<AnyMap> {
  return plain<AnyMap>('map', isMap, [key, item]);
}

export function optionalOf(item: Type): Type<Optional> {
  return { ...opaque('optional_type', Optional), params: [item] };
}

export function typeOf(type: Type): Type<TypeValue> {
  return { ...boxed('type', TypeValue), params: [type] };
}

export function struct(name: string, fields: Readonly<Record<string, Type>>): Type {
  const fieldType = (field: string) => (Object.hasOwn(fields, field) ? fields[field] : undefined);
  return { ...DYN, name, isNullable: true, fieldType };
}

export function paramOf(type: Type, index = 0): Type {
  return type.params[index] ?? DYN;
}

export function isSameType(a: Type, b: Type): boolean {
  return a.name === b.name && a.params.every((param, index) => isSameType(param, paramOf(b, index)));
}

/** `map(string, google.protobuf.Duration)`. */
export function fullName({ name, params }: Type): string {
  return params.length > 0 ? `${name}(${params.map(fullName).join(', ')})` : name;
}

/** `map(string, duration)`, as the checker's messages have it. */
export function shortName(type: Type): string {
  return fullName(type)
    .replace(/google\.protobuf\.(\w+)/g, (_, name: string) => name.toLowerCase())
    .replaceAll('null_type', 'null');
}

export function mismatch(wanted: Type, found: Type, at: number): Problem {
  return new Problem(`expected type '${shortName(wanted)}' but found '${shortName(found)}'`, at);
}
