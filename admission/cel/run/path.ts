import { beyond, CelError, isJsonMap, type Result } from '../values/value.ts';
import type { Activation, Evaluator } from './activation.ts';
import { find, get } from './lookup.ts';
import type { Cell } from './scope.ts';

/** Like an `Evaluator`, but it gives undefined for what is absent. */
export type Probe = (activation: Activation) => Result | undefined;

/** A run of constant keys, such as `c.resources.?limits.cpu`. Most of a policy's time is spent here. */
export interface Path {
  /** Set when the path starts at a macro's variable, which spares a call. */
  readonly cell: Cell | undefined;
  readonly start: Probe;
  /** No key is a property of `Object.prototype`, so each is safe to read straight from a JSON object. */
  readonly keys: readonly string[];
  /** How many of the keys must be there. The rest are optional. */
  readonly required: number;
  /** What the server charges before the first key. */
  readonly cost: number;
}

export function follow(path: Path, activation: Activation): Result | undefined {
  const { cell, keys } = path;
  let value = cell ? cell.value : path.start(activation);
  let steps = 0;
  while (steps < keys.length) {
    const key = keys[steps] as string;
    let next: Result | undefined;
    if (isJsonMap(value)) next = value[key];
    else if (value === undefined || value instanceof CelError) {
      value &&= beyond(value);
      break;
    } else if (steps >= path.required) next = find(value, key);
    value = next === undefined && steps < path.required ? get(value, key) : next;
    if (value !== undefined) steps++;
    else break;
  }
  activation.cost += path.cost + steps;
  return value;
}

/** For a path with no optional key, whose start is never absent. */
export function strictly(path: Path): Evaluator {
  return (activation) => follow(path, activation) as Result;
}
