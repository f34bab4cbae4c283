import { InputError } from '../../kube/input-error.ts';
import { aggregate } from '../aggregate.ts';
import {
  Activation,
  CelError,
  CompileError,
  type Environment,
  type Inputs,
  MATCH_CONDITIONS_BUDGET,
  OUT_OF_BUDGET,
  type Program,
} from '../cel/index.ts';
import type { Field } from '../field.ts';
import { MissingEvidence } from '../missing-evidence.ts';

/** Runs a compiler on a field of a manifest, and reports a fault with the field, the line and the column. */
export function compileField<T>(field: Field, compile: (source: string) => T): T {
  try {
    return compile(field.string());
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return field.fail(`does not compile at line ${error.line}, column ${error.column}: ${error.reason}`);
  }
}

export function compileConditions(conditions: Field, environment: Environment): Program[] {
  return conditions.items().map((condition) => {
    condition.only('name', 'expression');
    return compileField(condition.get('expression'), (source) => environment.compile(source, { returns: ['bool'] }));
  });
}

export const describeError = (program: Program, error: CelError) =>
  `expression '${program.source}' resulted in error: ${error.message}`;

/** The result of a program, or what is missing for it: another expression may settle the matter without it. */
export function attempt(program: Program, activation: Activation) {
  try {
    return program.evaluate(activation);
  } catch (thrown) {
    if (thrown instanceof MissingEvidence) return thrown;
    throw thrown;
  }
}

const noNamespace = () => null;

/**
 * Whether every match condition holds. One that is false outweighs any that fail; else their error is the result.
 * @throws {MissingEvidence}
 */
export function meetsConditions(conditions: readonly Program[], inputs: Inputs): boolean | { error: string } {
  if (conditions.length === 0) return true;
  // The server declares `namespaceObject` here, but never fills it in.
  const activation = new Activation({ ...inputs, namespaceObject: noNamespace }, MATCH_CONDITIONS_BUDGET);
  const results = conditions.map((condition) => attempt(condition, activation));
  if (activation.remaining < 0) return { error: OUT_OF_BUDGET };
  if (results.includes(false)) return false;
  const errors = conditions.flatMap((condition, index) => {
    const result = results[index];
    if (result instanceof MissingEvidence) throw result;
    return result instanceof CelError ? [describeError(condition, result)] : [];
  });
  return errors.length === 0 || { error: aggregate(errors) };
}

const UNSUPPORTED = new MissingEvidence(
  'A policy or webhook in the cluster has an expression or field that is not supported. Put it in a scenario to see which.',
);

/** Compiles what the server accepted. A fault in it is then a gap in the model, and no reason to deny or to stop. */
export function unlessUnsupported<T>(compile: () => T): T | MissingEvidence {
  try {
    return compile();
  } catch (error) {
    if (error instanceof InputError) return UNSUPPORTED;
    throw error;
  }
}
