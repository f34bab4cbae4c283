import { MissingEvidence } from '../../missing-evidence.ts';
import type { Authorizer } from '../library/authorizer.ts';
import { EXPRESSION_COST_LIMIT, OVER_COST_LIMIT, POLICY_BUDGET } from '../limits.ts';
import { CelError, type Result, Unknown } from '../values/value.ts';

/** Each is called at most once, when an expression first needs it, and may throw `MissingEvidence`. */
export interface Inputs {
  /** Plain JSON, like the next four. One that is absent is null. */
  readonly object?: () => unknown;
  readonly oldObject?: () => unknown;
  readonly params?: () => unknown;
  readonly request?: () => unknown;
  readonly namespaceObject?: () => unknown;
  readonly authorizer?: () => Authorizer;
}

/** A compiled expression, or a part of one. */
export type Evaluator = (activation: Activation) => Result;

/** An error that is thrown, not returned: nothing in the expression absorbs it. */
export class Abort extends CelError {}

/** One request, as the expressions of one policy see it, and the budget that they share. */
export class Activation {
  readonly inputs: Inputs;
  /** Below zero, the server runs no further expression. */
  remaining: number;
  /** The cost so far of the expression being evaluated. */
  cost = 0;
  readonly #loaded: (Result | undefined)[] = [undefined, undefined, undefined, undefined, undefined, undefined];

  constructor(inputs: Inputs, budget = POLICY_BUDGET) {
    this.inputs = inputs;
    this.remaining = budget;
  }

  /** Adds to the cost, and stops an expression that is over its limit. Steps that cannot repeat just add to `cost`. */
  charge(cost: number): void {
    this.cost += cost;
    if (this.cost > EXPRESSION_COST_LIMIT) throw new Abort(OVER_COST_LIMIT);
  }

  /** The input in a slot, read on first use. */
  input(slot: number, read: (inputs: Inputs) => Result): Result {
    const loaded = this.#loaded[slot];
    if (loaded !== undefined) return loaded;
    const value = orUnknown(read, this.inputs);
    this.#loaded[slot] = value;
    return value;
  }
}

/** Turns missing evidence into CEL's unknown, which the rest of the expression may not need. */
export function orUnknown<T>(read: (from: T) => Result, from: T): Result {
  try {
    return read(from);
  } catch (thrown) {
    if (thrown instanceof MissingEvidence) return new Unknown(thrown);
    throw thrown;
  }
}
