import { variableType } from './check/admission-types.ts';
import { check } from './check/checker.ts';
import { declare } from './check/declarations.ts';
import { checkLiterals } from './check/literals.ts';
import { fullName, struct, type Type } from './check/types.ts';
import { CompileError, Problem } from './compile-error.ts';
import { resetWork } from './limits.ts';
import type { Evaluator } from './run/activation.ts';
import { compile } from './run/compiler.ts';
import { INPUTS, type Input } from './run/inputs.ts';
import { Program, Variable, Variables } from './run/program.ts';
import { parse } from './syntax/parser.ts';

/** What is declared besides `object`, `oldObject`, `request`, `namespaceObject` and `variables`. All are off by default. */
export interface EnvironmentOptions {
  readonly params?: boolean;
  readonly authorizer?: boolean;
  /** `Object{}`, `JSONPatch{}` and `jsonpatch.escapeKey`. */
  readonly patchTypes?: boolean;
}

/** Overrides the environment's options for one expression. */
export interface CompileOptions extends EnvironmentOptions {
  /** The static types allowed, such as `bool` or `list(JSONPatch)`. As on the server, `dyn` is none of them. */
  readonly returns?: readonly string[];
}

interface Global extends Input {
  readonly reads: Iterable<string>;
}

/** Compiles the expressions of one policy, or of one webhook. */
export class Environment {
  readonly #options: EnvironmentOptions;
  readonly #variables = new Map<string, Variable>();

  constructor(options: EnvironmentOptions = {}) {
    this.#options = options;
  }

  /**
   * Declares `variables.name` for the expressions that follow.
   * @throws {CompileError}
   */
  define(name: string, source: string, options?: CompileOptions): Program {
    const program = this.compile(source, options);
    this.#variables.set(name, new Variable(name, program));
    return program;
  }

  /** @throws {CompileError} */
  compile(source: string, options: CompileOptions = {}): Program {
    const program = this.#build(source, { ...this.#options, ...options });
    const { returns } = options;
    const type = fullName(program.type);
    if (!returns || returns.includes(type)) return program;
    const wanted = returns.length === 1 ? returns[0] : `one of [${returns.join(' ')}]`;
    throw new CompileError(`must evaluate to ${wanted} but got ${type}`, source);
  }

  #build(source: string, options: EnvironmentOptions): Program {
    const reads = new Set<string>();
    const read = (name: string): Evaluator => {
      const global = this.#global(name, options) as Global;
      for (const input of global.reads) reads.add(input);
      return global.evaluate;
    };
    try {
      resetWork();
      const checked = check(
        parse(source),
        declare((name) => this.#global(name, options)?.type, options.patchTypes),
      );
      checkLiterals(checked);
      return new Program(source, checked.typeOf(checked.root), reads, compile(checked, read));
    } catch (thrown) {
      throw thrown instanceof Problem ? new CompileError(thrown.message, source, thrown.at) : thrown;
    }
  }

  #global(name: string, options: EnvironmentOptions): Global | undefined {
    const [root = '', ...path] = name.split('.', 3);
    if (root === 'variables') return path.length === 0 ? this.#allVariables() : this.#variable(path.join('.'));
    if ((root === 'params' || root === 'authorizer') && !options[root]) return undefined;
    const input = INPUTS.get(name);
    return input && { ...input, reads: [root] };
  }

  /** `variables.name` is declared as one name, so that reading it takes no lookup. */
  #variable(name: string): Global | undefined {
    const variable = this.#variables.get(name);
    if (!variable) return undefined;
    const evaluate: Evaluator = (activation) => {
      activation.cost += 2;
      return variable.valueIn(activation);
    };
    return { type: variableType(variable.program.type), reads: variable.program.reads, evaluate };
  }

  #allVariables(): Global {
    // A copy, so that no variable can reach itself or a later one.
    const variables = new Map(this.#variables);
    const fields = [...variables].map(([name, { program }]): [string, Type] => [name, variableType(program.type)]);
    return {
      type: struct('kubernetes.variables', Object.fromEntries(fields)),
      reads: [...variables.values()].flatMap(({ program }) => [...program.reads]),
      evaluate(activation) {
        activation.cost++;
        return new Variables(variables, activation);
      },
    };
  }
}
