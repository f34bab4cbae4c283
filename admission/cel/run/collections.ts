import type { HasType } from '../check/types.ts';
import { spend } from '../limits.ts';
import type { ListLiteral, MapLiteral } from '../syntax/tree.ts';
import { built, goJsonTypeName } from '../values/go-types.ts';
import { BuiltMap } from '../values/maps.ts';
import { Optional } from '../values/optional.ts';
import { Struct } from '../values/struct.ts';
import { show } from '../values/text.ts';
import { CelError, type Result, type Value } from '../values/value.ts';
import type { Evaluator } from './activation.ts';
import type { Scope } from './scope.ts';

const LIST_COST = 10;
const MAP_COST = 30;
const STRUCT_COST = 40;

export function compileList(node: ListLiteral<HasType>, scope: Scope): Evaluator {
  const items = node.items.map(({ value, isOptional }) => ({ evaluate: scope.compile(value), isOptional }));
  return (activation) => {
    activation.cost += LIST_COST;
    spend(items.length);
    const list: Value[] = built([]);
    for (const { evaluate, isOptional } of items) {
      const value = evaluate(activation);
      if (value instanceof CelError) return value;
      if (!isOptional) list.push(value);
      else if (!(value instanceof Optional)) {
        return new CelError(`cannot initialize optional list element from non-optional value ${show(value)}`);
      } else if (value.value !== undefined) list.push(value.value);
    }
    return list;
  };
}

export function compileMap({ name, entries: nodes }: MapLiteral<HasType>, scope: Scope): Evaluator {
  const entries = nodes.map(({ key, value, isOptional }) => ({
    evaluateKey: scope.compile(key),
    evaluate: scope.compile(value),
    isOptional,
  }));
  return (activation) => {
    activation.cost += name ? STRUCT_COST : MAP_COST;
    spend(10 * entries.length);
    const map = new BuiltMap();
    for (const { evaluateKey, evaluate, isOptional } of entries) {
      const key = evaluateKey(activation);
      if (key instanceof CelError) return key;
      const value = evaluate(activation);
      if (value instanceof CelError) return value;
      if (!isOptional) map.set(key, value);
      else if (!(value instanceof Optional)) {
        return new CelError(`cannot initialize optional entry '${show(key)}' from non-optional value ${show(value)}`);
      } else if (value.value === undefined) map.delete(key);
      else map.set(key, value.value);
    }
    return name ? toStruct(name, map) : map;
  };
}

function toStruct(name: string, fields: BuiltMap): Result {
  for (const field of name === 'JSONPatch' ? ['op', 'path', 'from'] : []) {
    const value = fields.get(field);
    if (value === undefined || typeof value === 'string') continue;
    const type = value === null ? 'structpb.NullValue' : goJsonTypeName(value);
    return new CelError(`unexpected type ${type} for JSONPatchType '${field}' field`);
  }
  return new Struct(name, fields);
}
