// Some of the server's messages show the Go type that holds a value.
import { isList, type List, typeNameOf, type Value } from './value.ts';

const CEL_TYPES = new Map([
  ['null_type', 'types.Null'],
  ['map', '*types.baseMap'],
  ['type', '*types.Type'],
  ['optional_type', '*types.Optional'],
]);

const JSON_TYPES = new Map([
  ['null_type', '<nil>'],
  ['int', 'int64'],
  ['double', 'float64'],
  ['list', '[]interface {}'],
  ['map', 'map[string]interface {}'],
]);

const LIST = '*types.baseList';
/** A property of the list, which is cheaper to set than an entry in a WeakMap. */
const BUILT_AS = Symbol('built as');

type Marked = List & { [BUILT_AS]?: string };

/** Marks a new list as made by an expression. The server prints its items unlike those of an input's list. */
export function built<T extends List>(list: T, goType = LIST): T {
  (list as Marked)[BUILT_AS] = goType;
  return list;
}

export const isBuilt = (list: List): boolean => BUILT_AS in list;

/** As CEL holds it. */
export function goTypeName(value: Value): string {
  if (isList(value)) return (value as Marked)[BUILT_AS] ?? LIST;
  const name = typeNameOf(value);
  const source = /^(kubernetes|net)\./.test(name) ? 'cel' : 'types';
  return CEL_TYPES.get(name) ?? `${source}.${name.replace(/^.*\./, '').replace(/^./, (first) => first.toUpperCase())}`;
}

/** As decoded JSON holds it. */
export function goJsonTypeName(value: Value): string {
  const name = typeNameOf(value);
  return JSON_TYPES.get(name) ?? name;
}
