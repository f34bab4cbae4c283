/**
 * Kubernetes' CEL, compiled to closures and run on plain JSON.
 *
 *     const program = new Environment().compile('object.spec.replicas <= 5', { returns: ['bool'] });
 *     const result = program.evaluate(new Activation({ object: () => deployment }));
 */
export { CompileError } from './compile-error.ts';
export { type CompileOptions, Environment } from './environment.ts';
export type { AccessCheck, Authorizer, Decision } from './library/authorizer.ts';
export { MATCH_CONDITIONS_BUDGET, OUT_OF_BUDGET, POLICY_BUDGET } from './limits.ts';
export { Activation, type Inputs } from './run/activation.ts';
export type { Program } from './run/program.ts';
export { toJson } from './values/json.ts';
export { typeNameMismatch } from './values/struct.ts';
export { CelError, type Result, typeNameOf, Unknown, type Value } from './values/value.ts';
