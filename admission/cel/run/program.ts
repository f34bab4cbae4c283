import type { Type } from '../check/types.ts';
import { resetWork, TOO_MUCH_WORK } from '../limits.ts';
import { Box, beyond, CelError, type Result, Unknown } from '../values/value.ts';
import { Abort, type Activation, type Evaluator } from './activation.ts';

/** A compiled expression. */
export class Program {
  readonly source: string;
  readonly type: Type;
  /** The inputs that it may read, directly or through `variables`. */
  readonly reads: ReadonlySet<string>;
  readonly #root: Evaluator;

  constructor(source: string, type: Type, reads: ReadonlySet<string>, root: Evaluator) {
    this.source = source;
    this.type = type;
    this.reads = reads;
    this.#root = root;
  }

  /**
   * Takes its cost from `activation.remaining`.
   * @throws {MissingEvidence} when the result depends on an input that is not known.
   */
  evaluate(activation: Activation): Result {
    resetWork();
    const result = this.run(activation);
    if (result instanceof Unknown) throw result.evidence;
    return result;
  }

  /** Runs under a cost limit of its own, even in the middle of another expression. */
  run(activation: Activation): Result {
    const outerCost = activation.cost;
    activation.cost = 0;
    try {
      const result = this.#root(activation);
      activation.charge(0);
      return result;
    } catch (thrown) {
      if (thrown instanceof Abort) return thrown;
      // The stack has run out, on an object nested thousands deep.
      throw thrown instanceof RangeError ? TOO_MUCH_WORK : thrown;
    } finally {
      activation.remaining -= activation.cost;
      activation.cost = outerCost;
    }
  }
}

/** One of a policy's `variables`: evaluated when first read, and once for each activation. */
export class Variable {
  readonly program: Program;
  readonly #name: string;
  #activation: Activation | undefined;
  #value: Result = null;

  constructor(name: string, program: Program) {
    this.#name = name;
    this.program = program;
  }

  valueIn(activation: Activation): Result {
    if (this.#activation !== activation) {
      const result = this.program.run(activation);
      this.#value = result instanceof CelError ? this.#failure(result) : result;
      this.#activation = activation;
    }
    return this.#value;
  }

  #failure(cause: CelError): CelError {
    if (cause instanceof Unknown) return beyond(cause);
    return new CelError(`composited variable "${this.#name}" fails to evaluate: ${cause.message}`);
  }
}

/** The value of `variables` itself. */
export class Variables extends Box {
  readonly #variables: ReadonlyMap<string, Variable>;
  readonly #activation: Activation;

  constructor(variables: ReadonlyMap<string, Variable>, activation: Activation) {
    super();
    this.#variables = variables;
    this.#activation = activation;
  }

  get typeName(): string {
    return 'kubernetes.variables';
  }

  equals(): boolean {
    return true;
  }

  override field(name: string): Result | undefined {
    return this.#variables.get(name)?.valueIn(this.#activation);
  }
}
