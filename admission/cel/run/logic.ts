import type { HasType } from '../check/types.ts';
import type { Call } from '../syntax/tree.ts';
import { type CelError, worseOf } from '../values/value.ts';
import type { Evaluator } from './activation.ts';
import { compilePresenceTest, inlinedSaving, isPresenceTest } from './fields.ts';
import { argsOf, type Scope } from './scope.ts';

/** `&&` and `||`. A deciding term wins wherever it stands, over errors and unknowns alike. */
export function compileLogical(call: Call<HasType>, scope: Scope): Evaluator {
  const deciding = call.name === '_||_';
  const terms = call.args.map((term) => scope.compile(term));
  return (activation) => {
    let failure: CelError | undefined;
    for (const term of terms) {
      const value = term(activation);
      if (value === deciding) return deciding;
      if (value !== !deciding) failure = worseOf(failure, value);
    }
    return failure ?? !deciding;
  };
}

export function compileNot(call: Call<HasType>, scope: Scope): Evaluator {
  const [node] = argsOf(call);
  if (isPresenceTest(node)) return compilePresenceTest(node, scope, false);
  const operand = scope.compile(node);
  return (activation) => {
    const value = operand(activation);
    activation.cost++;
    return typeof value === 'boolean' ? !value : worseOf(undefined, value);
  };
}

export function compileConditional(call: Call<HasType>, scope: Scope): Evaluator {
  const [test, then, otherwise] = argsOf(call);
  const condition = scope.compile(test);
  const ifTrue = scope.compile(then);
  const ifFalse = scope.compile(otherwise);
  const trueSaving = inlinedSaving(then);
  const falseSaving = inlinedSaving(otherwise);
  return (activation) => {
    const value = condition(activation);
    if (typeof value !== 'boolean') return worseOf(undefined, value);
    activation.cost -= value ? trueSaving : falseSaving;
    return value ? ifTrue(activation) : ifFalse(activation);
  };
}
