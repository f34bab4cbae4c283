import type { HasType } from '../check/types.ts';
import type { Call } from '../syntax/tree.ts';
import { CelError, type Result, typeNameOf, type Value } from '../values/value.ts';
import type { Activation, Evaluator } from './activation.ts';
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
    for (const { accepts, run, cost } of overloads) {
      if (!accepts(a, b, c, d)) continue;
      activation.charge(cost ? cost(a, b, c, d) : 1);
      return run(a, b, c, d);
    }
    activation.cost++;
    const types = [a, b, c, d].slice(0, call.args.length).map(typeNameOf);
    return candidates[0]?.mismatch?.(a) ?? new CelError(`no such overload: ${call.name}(${types.join(', ')})`);
  };
}

/** A call whose arguments are all evaluated first. The first of them to fail is its result. */
export function compileCall(call: Call<HasType>, scope: Scope): Evaluator {
  const dispatch = dispatcher(call, scope);
  const [first, second, third, fourth] = call.args.map((arg) => scope.compile(arg));
  return (activation) => {
    const a = first ? first(activation) : null;
    if (a instanceof CelError) return a;
    const b = second ? second(activation) : null;
    if (b instanceof CelError) return b;
    if (!third) return dispatch(activation, a, b, null, null);
    const c = third(activation);
    if (c instanceof CelError) return c;
    const d = fourth ? fourth(activation) : null;
    return d instanceof CelError ? d : dispatch(activation, a, b, c, d);
  };
}
