import { type CompileOptions, Environment, type Program } from '../cel/index.ts';
import type { Field } from '../field.ts';
import { checkCriteria, checkParamRef, nonEmpty, SELECTING_FIELDS } from '../matching/check.ts';
import { compileConditions, compileField } from '../matching/expressions.ts';

const RULE_LISTS = ['resourceRules', 'excludeResourceRules'];
const SHARED_FIELDS = ['paramKind', 'matchConstraints', 'failurePolicy', 'matchConditions', 'variables'];

/** What both kinds of policy have, compiled. */
export interface Compiled {
  readonly conditions: readonly Program[];
  readonly usesAuthorizer: boolean;
}

export type Compile = (field: Field, options: CompileOptions) => Program;

/**
 * Compiles a policy's conditions and variables, then the rest of it through `compileOwn`.
 * @throws {InputError} naming the field.
 */
export function compilePolicy<T>(spec: Field, patchTypes: boolean, compileOwn: (compile: Compile) => T): Compiled & T {
  const environment = new Environment({ params: Boolean(spec.get('paramKind').value), authorizer: true, patchTypes });
  // Conditions come first because they cannot use variables.
  const conditions = compileConditions(spec.get('matchConditions'), environment);
  for (const variable of spec.get('variables').items()) {
    const name = variable.only('name', 'expression').get('name').string();
    compileField(variable.get('expression'), (source) => environment.define(name, source));
  }
  const programs = [...conditions];
  const own = compileOwn((field, options) => {
    const program = compileField(field, (source) => environment.compile(source, options));
    programs.push(program);
    return program;
  });
  const usesAuthorizer = programs.some(({ reads }) => reads.has('authorizer'));
  return { ...own, conditions, usesAuthorizer };
}

function checkMatching(criteria: Field): void {
  checkCriteria(criteria.only(...SELECTING_FIELDS, ...RULE_LISTS), ...RULE_LISTS);
}

/** Refuses what the server would, in the fields of a scenario's policy that are not expressions. */
export function checkPolicy(spec: Field, ...ownFields: string[]): void {
  spec.only(...SHARED_FIELDS, ...ownFields);
  checkMatching(spec.get('matchConstraints'));
  nonEmpty(spec.get('matchConstraints').get('resourceRules'));
  spec.get('failurePolicy').optional()?.oneOf('Fail', 'Ignore');
  for (const part of ['apiVersion', 'kind']) spec.get('paramKind').optional()?.get(part).string();
}

export function checkBinding(spec: Field, ...ownFields: string[]): void {
  spec
    .only('policyName', 'paramRef', 'matchResources', ...ownFields)
    .get('policyName')
    .string();
  checkMatching(spec.get('matchResources'));
  if (spec.get('paramRef').optional()) checkParamRef(spec.get('paramRef'));
}
