// The server expands each macro to a fold. The costs here are those of the steps that it adds around the body.
import type { HasType } from '../check/types.ts';
import { sortByKeys, sortCost } from '../library/lists.ts';
import { spend } from '../limits.ts';
import type { Macro } from '../syntax/tree.ts';
import { built, goTypeName } from '../values/go-types.ts';
import { BuiltMap, entriesOf, entryOf, isMap, keysOf } from '../values/maps.ts';
import { Optional } from '../values/optional.ts';
import { show } from '../values/text.ts';
import { CelError, isList, type List, type Result, typeNameOf, Unknown, type Value, worseOf } from '../values/value.ts';
import type { Evaluator } from './activation.ts';
import { measured } from './calls.ts';
import { asOptional } from './lookup.ts';
import type { Cell, Scope } from './scope.ts';

/** A macro's compiled parts. */
interface Loop {
  readonly range: Evaluator;
  readonly first: Cell;
  readonly second: Cell | undefined;
  readonly filter: Evaluator | undefined;
  readonly body: Evaluator;
}

/** Adds one result of the body to what is being built; or says why it cannot. */
type Collector<T> = (into: T, value: Value, key: Value) => CelError | undefined;

export function compileMacro(node: Macro<HasType>, scope: Scope): Evaluator {
  const first: Cell = { value: null };
  const second: Cell = { value: null };
  const inner = scope.binding([
    [node.first, first],
    [node.second, second],
  ]);
  const loop: Loop = {
    range: scope.compile(node.range),
    first,
    second: node.second === undefined ? undefined : second,
    filter: node.filter && inner.compile(node.filter),
    body: inner.compile(node.body),
  };
  const appendCost = inner.constant(node.body) === undefined ? 12 : 2;
  switch (node.name) {
    case 'all':
    case 'exists':
      return quantifier(loop, node.name === 'exists');
    case 'existsOne':
      return existsOne(loop);
    case 'map':
      return collector(loop, appendCost, newList, append);
    case 'transformMap':
      return collector(loop, 3, () => new BuiltMap(), insert);
    case 'transformMapEntry':
      return collector(loop, 2, () => new BuiltMap(), insertAll);
    case 'sortBy':
      return sortBy(loop, appendCost, scope.checked.typeOf(node.body).name !== 'dyn');
    default:
      return optionalMap(loop, node.name === 'optMap');
  }
}

/** What to go through: a list's items or a map's keys. */
function itemsOf(range: Result, { second }: Loop): List | CelError {
  if (isList(range) || range instanceof CelError) return range;
  if (isMap(range)) return keysOf(range);
  const type = goTypeName(range);
  return new CelError(
    second ? `unsupported comprehension range type: ${type}` : `got '${type}', expected iterable type`,
  );
}

function bind({ first, second }: Loop, range: Result, item: Value, index: number): void {
  if (!second) first.value = item;
  else if (isMap(range)) {
    first.value = item;
    second.value = entryOf(range, item) ?? null;
  } else {
    first.value = index;
    second.value = item;
  }
}

/** `all` and `exists`: `&&` and `||` over the items. */
function quantifier(loop: Loop, deciding: boolean): Evaluator {
  const { body } = loop;
  const stepCost = deciding ? 4 : 3;
  return (activation) => {
    const range = loop.range(activation);
    const items = itemsOf(range, loop);
    if (items instanceof CelError) return items;
    activation.cost++;
    let failure: CelError | undefined;
    for (let index = 0; index < items.length; index++) {
      activation.charge(stepCost);
      bind(loop, range, items[index] ?? null, index);
      const value = body(activation);
      if (value === deciding) {
        if (index + 1 < items.length) activation.cost += stepCost - 1;
        return deciding;
      }
      if (value !== !deciding) failure = worseOf(failure, value);
    }
    return failure ?? !deciding;
  };
}

/** Builds something from the items that pass the filter. */
function collector<T extends Value>(loop: Loop, stepCost: number, create: () => T, add: Collector<T>): Evaluator {
  const { filter, body } = loop;
  return (activation) => {
    const range = loop.range(activation);
    const items = itemsOf(range, loop);
    if (items instanceof CelError) return items;
    activation.cost++;
    spend(items.length);
    const result = create();
    let failure: CelError | undefined;
    for (let index = 0; index < items.length; index++) {
      bind(loop, range, items[index] ?? null, index);
      const passes = filter ? filter(activation) : true;
      activation.charge(passes === true ? stepCost : 0);
      if (passes === true) {
        const value = body(activation);
        const error = value instanceof CelError ? value : add(result, value, loop.first.value as Value);
        if (error) failure = worseOf(failure, error);
      } else if (passes !== false && !(failure instanceof Unknown)) {
        // In the server's fold, a filter that fails replaces any earlier error.
        failure = worseOf(undefined, passes);
      }
    }
    return failure ?? result;
  };
}

function newList(): Value[] {
  return built([]);
}

function append(list: Value[], value: Value): undefined {
  list.push(value);
}

function insert(map: BuiltMap, value: Value, key: Value): CelError | undefined {
  if (map.get(key) !== undefined) return new CelError(`insert failed: key ${show(key)} already exists`);
  spend(10);
  map.set(key, value);
}

function insertAll(map: BuiltMap, entries: Value): CelError | undefined {
  if (!isMap(entries)) return new CelError(`no such overload: cel.@mapInsert(map, ${typeNameOf(entries)})`);
  for (const [key, value] of entriesOf(entries)) {
    const error = insert(map, value, key);
    if (error) return error;
  }
}

function existsOne(loop: Loop): Evaluator {
  const matching = collector({ ...loop, filter: loop.body, body: () => true }, 2, newList, append);
  return (activation) => {
    const found = matching(activation);
    activation.cost++;
    return isList(found) ? found.length === 1 : found;
  };
}

function sortBy(loop: Loop, appendCost: number, isKeyTyped: boolean): Evaluator {
  const input: Cell = { value: null };
  const keysOfInput = collector({ ...loop, range: () => input.value }, appendCost, newList, append);
  return (activation) => {
    const list = loop.range(activation);
    input.value = list;
    const keys = keysOfInput(activation);
    if (!isList(keys)) return isKeyTyped ? measured(keys) : keys;
    if (!isList(list)) return new CelError('no such overload: @sortByAssociatedKeys');
    activation.charge(2 + (isKeyTyped ? sortCost(keys) : 1));
    return sortByKeys(list, keys);
  };
}

/** `optMap`, which wraps the body's result, and `optFlatMap`. */
function optionalMap({ range, first, body }: Loop, wraps: boolean): Evaluator {
  return (activation) => {
    const before = activation.cost;
    const optional = range(activation);
    if (optional instanceof CelError) return optional;
    if (!(optional instanceof Optional)) return new CelError(`no such overload: hasValue(${typeNameOf(optional)})`);
    if (optional.value === undefined) {
      activation.cost += 2;
      return optional;
    }
    // The server evaluates the receiver a second time.
    activation.charge(activation.cost - before + (wraps ? 3 : 2));
    first.value = optional.value;
    return wraps ? asOptional(body(activation)) : body(activation);
  };
}
