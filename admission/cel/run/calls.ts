import type { HasType } from '../check/types.ts';
import { spendOnText } from '../limits.ts';
import type { Call } from '../syntax/tree.ts';
import { goTypeName } from '../values/go-types.ts';
import { CelError, isList, type Result, typeNameOf, Unknown, type Value } from '../values/value.ts';
import { Abort, type Activation, type Evaluator } from './activation.ts';
import type { Scope } from './scope.ts';

type Dispatch = (activation: Activation, a: Value, b: Value, c: Value, d: Value) => Result;

/** Picks, among the overloads that the checker left, the first to accept the values. */
export function dispatcher(call: Call<HasType>, scope: Scope): Dispatch {
  const candidates = scope.checked.overloadsOf(call);
  const overloads = candidates.map(({ accepts, run, cost, isCostStatic }) => ({
    accepts,
    run,
    cost: isCostStatic && candidates.length > 1 ? undefined : cost,
  }));
  return (activation, a, b, c, d) => {
    if (typeof a === 'string') spendOnText(a.length + (typeof b === 'string' ? b.length : 0));
    for (const { accepts, run, cost } of overloads) {
      if (!accepts(a, b, c, d)) continue;
      activation.charge(cost ? cost(a, b, c, d) : 1);
      return run(a, b, c, d);
    }
    activation.cost++;
    const types = [a, b, c, d].slice(0, call.args.length).map(typeNameOf);
    return candidates[0]?.mismatch?.(a, call) ?? new CelError(`no such overload: ${call.name}(${types.join(', ')})`);
  };
}

/** The result of a call with a failed argument: the first failure. */
export function failedCall(activation: Activation, a: Result, b: Result): Result {
  activation.cost++;
  return a instanceof CelError ? a : b;
}

/** The server's cost tracker crashes when it is handed anything but a list to sort, even an error. */
export function measured(list: Result): Result {
  if (isList(list) || list instanceof Unknown) return list;
  const type = list instanceof CelError ? '*types.Err' : goTypeName(list);
  const method = /^types\.(?!Bool|Null)/.test(type) ? 'Contains' : 'Add';
  throw new Abort(`internal error: interface conversion: ${type} is not traits.Lister: missing method ${method}`);
}

/** A call whose arguments are all evaluated first. */
export function compileCall(call: Call<HasType>, scope: Scope): Evaluator {
  const evaluate = applied(call, scope);
  return call.args.every((arg) => scope.constant(arg) !== undefined) ? once(evaluate) : evaluate;
}

/** Works out `quantity('4Gi')` once. The server does so every time, and charges for it. */
function once(evaluate: Evaluator): Evaluator {
  let result: Result | undefined;
  let cost = 0;
  return (activation) => {
    if (result !== undefined) activation.charge(cost);
    else {
      const before = activation.cost;
      result = evaluate(activation);
      cost = activation.cost - before;
    }
    return result;
  };
}

function applied(call: Call<HasType>, scope: Scope): Evaluator {
  const dispatch = dispatcher(call, scope);
  const [first, second, third, fourth] = call.args.map((arg) => scope.compile(arg));
  const isMeasured = call.name === 'distinct' || (call.name === 'sort' && scope.checked.overloadsOf(call).length === 1);
  return (activation) => {
    const a = first ? first(activation) : null;
    if (isMeasured) measured(a);
    const b = second ? second(activation) : null;
    if (a instanceof CelError || b instanceof CelError) return failedCall(activation, a, b);
    if (!third) return dispatch(activation, a, b, null, null);
    const c = third(activation);
    if (c instanceof CelError) return c;
    const d = fourth ? fourth(activation) : null;
    return d instanceof CelError ? d : dispatch(activation, a, b, c, d);
  };
}
