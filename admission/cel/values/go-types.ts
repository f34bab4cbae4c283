// Some of the server's messages show the Go type that holds a value.
import { typeNameOf, type Value } from './value.ts';

const CEL_TYPES = new Map([
  ['null_type', 'types.Null'],
  ['list', '*types.baseList'],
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

/** As CEL holds it. */
export function goTypeName(value: Value): string {
  const name = typeNameOf(value);
  const source = /^(kubernetes|net)\./.test(name) ? 'cel' : 'types';
  return CEL_TYPES.get(name) ?? `${source}.${name.replace(/^.*\./, '').replace(/^./, (first) => first.toUpperCase())}`;
}

/** As decoded JSON holds it. */
export function goJsonTypeName(value: Value): string {
  const name = typeNameOf(value);
  return JSON_TYPES.get(name) ?? name;
}
