import { NAMESPACE, REQUEST } from '../check/admission-types.ts';
import { DYN, type Type } from '../check/types.ts';
import { AUTHORIZER, authorizerValue, RESOURCE_CHECK, requestResourceValue } from '../library/authorizer.ts';
import { CelError, type Result, type Value } from '../values/value.ts';
import type { Evaluator, Inputs } from './activation.ts';

export interface Input {
  readonly type: Type;
  readonly evaluate: Evaluator;
}

function json(value: unknown): Value {
  return (value ?? null) as Value;
}

function absent(name: string): CelError {
  return new CelError(`no such attribute(s): ${name}`);
}

const READERS: [name: string, Type, read: (inputs: Inputs) => Result][] = [
  ['object', DYN, (inputs) => json(inputs.object?.())],
  ['oldObject', DYN, (inputs) => json(inputs.oldObject?.())],
  ['params', DYN, (inputs) => json(inputs.params?.())],
  ['request', REQUEST, (inputs) => json(inputs.request?.())],
  ['namespaceObject', NAMESPACE, (inputs) => json(inputs.namespaceObject?.())],
  [
    'authorizer',
    AUTHORIZER,
    (inputs) => (inputs.authorizer ? authorizerValue(inputs.authorizer()) : absent('authorizer')),
  ],
  [
    'authorizer.requestResource',
    RESOURCE_CHECK,
    (inputs) => (inputs.authorizer ? requestResourceValue(inputs.authorizer()) : absent('authorizer.requestResource')),
  ],
];

/** The variables that come from the request. */
export const INPUTS: ReadonlyMap<string, Input> = new Map(
  READERS.map(([name, type, read], slot) => {
    const evaluate: Evaluator = (activation) => {
      activation.cost++;
      return activation.input(slot, read);
    };
    return [name, { type, evaluate }];
  }),
);
