// Short cuts for the comparisons that policies make most. Whatever they do not cover goes to the library.
import type { HasType } from '../check/types.ts';
import { scanCost } from '../library/overload.ts';
import type { Call } from '../syntax/tree.ts';
import { includes } from '../values/equality.ts';
import { amountOf } from '../values/numbers.ts';
import { CelError, isJsonMap, isList, presenceOf } from '../values/value.ts';
import type { Evaluator } from './activation.ts';
import { compileCall, dispatcher, failedCall } from './calls.ts';
import { argsOf, type Scope } from './scope.ts';

export function compileEquality(call: Call<HasType>, scope: Scope): Evaluator {
  const [left, right] = argsOf(call);
  const constant = scope.constant(right);
  if (constant === undefined || (typeof constant === 'object' && constant !== null)) return compileCall(call, scope);
  const operand = scope.compile(left);
  const dispatch = dispatcher(call, scope);
  const wanted = call.name === '_==_';
  if (typeof constant === 'string') {
    return (activation) => {
      const value = operand(activation);
      if (typeof value === 'string') {
        activation.cost += scanCost(Math.min(value.length, constant.length));
        return (value === constant) === wanted;
      }
      if (value instanceof CelError) return failedCall(activation, value, constant);
      return dispatch(activation, value, constant, null, null);
    };
  }
  const isNumber = typeof constant === 'number';
  return (activation) => {
    const value = operand(activation);
    if (value instanceof CelError) return failedCall(activation, value, constant);
    if (constant !== null && typeof value !== 'boolean' && !(isNumber && typeof value === 'number')) {
      return dispatch(activation, value, constant, null, null);
    }
    activation.cost++;
    return (value === constant) === wanted;
  };
}

export function compileOrdering(call: Call<HasType>, scope: Scope): Evaluator {
  const [left, right] = argsOf(call);
  const first = scope.compile(left);
  const second = scope.compile(right);
  const dispatch = dispatcher(call, scope);
  const ifLess = call.name.includes('<');
  const ifEqual = call.name.includes('=');
  return (activation) => {
    const a = first(activation);
    const b = second(activation);
    if (typeof a === 'number' && typeof b === 'number' && !Number.isNaN(a - b)) {
      activation.cost++;
      return a === b ? ifEqual : a < b === ifLess;
    }
    if (a instanceof CelError || b instanceof CelError) return failedCall(activation, a, b);
    return dispatch(activation, a, b, null, null);
  };
}

export function compileMembership(call: Call<HasType>, scope: Scope): Evaluator {
  const [left, right] = argsOf(call);
  const key = scope.constant(left);
  if (typeof key === 'string' && !(key in Object.prototype) && scope.constant(right) === undefined) {
    return hasKey(key, call, scope);
  }
  const list = scope.constant(right) ?? null;
  const isSet =
    isList(list) &&
    scope.checked.overloadsOf(call).length === 1 &&
    list.every((item) => typeof item !== 'object' || amountOf(item) !== undefined);
  if (!isSet) return compileCall(call, scope);

  // The server makes a set of such a list too: the test is free.
  const operand = scope.compile(left);
  const set = new Set(list);
  return (activation) => {
    const value = operand(activation);
    if (typeof value === 'string') return set.has(value);
    return value instanceof CelError ? value : includes(list, value);
  };
}

/** `'app' in labels`. */
function hasKey(key: string, call: Call<HasType>, scope: Scope): Evaluator {
  const operand = scope.compile(argsOf(call)[1]);
  const dispatch = dispatcher(call, scope);
  return (activation) => {
    const holder = operand(activation);
    if (holder instanceof CelError) return failedCall(activation, key, holder);
    if (!isJsonMap(holder)) return dispatch(activation, key, holder, null, null);
    activation.cost++;
    return presenceOf(holder[key]);
  };
}
