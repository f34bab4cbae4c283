import { Activation, CelError, type Inputs, OUT_OF_BUDGET, type Program } from '../cel/index.ts';
import type { Field } from '../field.ts';
import { attempt, describeError, meetsConditions } from '../matching/expressions.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import { type Compiled, compilePolicy } from './compile.ts';

const CODES = { Unauthorized: 401, Forbidden: 403, RequestEntityTooLarge: 413, Invalid: 422 } as const;
const MAX_MESSAGE_BYTES = 5 * 1024;
const MAX_ANNOTATION_LENGTH = 10 * 1024;

interface Validation {
  readonly program: Program;
  readonly messageProgram: Program | undefined;
  readonly message: string;
  readonly code: number;
}

export interface ValidatingPolicy extends Compiled {
  readonly validations: readonly Validation[];
  readonly annotations: readonly { readonly key: string; readonly program: Program }[];
}

export function compileValidating(spec: Field): ValidatingPolicy {
  return compilePolicy(spec, false, (compile) => ({
    validations: spec
      .get('validations')
      .items()
      .map((validation) => {
        validation.only('expression', 'message', 'messageExpression', 'reason');
        const program = compile(validation.get('expression'), { returns: ['bool'] });
        const dynamic = validation.get('messageExpression');
        const reason = validation
          .get('reason')
          .optional()
          ?.oneOf(...(Object.keys(CODES) as (keyof typeof CODES)[]));
        return {
          program,
          messageProgram: dynamic.value ? compile(dynamic, { returns: ['string'], authorizer: false }) : undefined,
          message:
            validation.get('message').optional()?.string().trim() || `failed expression: ${program.source.trim()}`,
          code: CODES[reason ?? 'Invalid'],
        };
      }),
    annotations: spec
      .get('auditAnnotations')
      .items()
      .map((annotation) => ({
        key: annotation.only('key', 'valueExpression').get('key').string(),
        program: compile(annotation.get('valueExpression'), { returns: ['string', 'null_type'] }),
      })),
  }));
}

export interface Failure {
  readonly message: string;
  readonly code: number;
  /** Of the validation, in its policy. */
  readonly index: number;
  /** The same for every request that fails this way. */
  readonly summary: string;
  readonly expression?: string;
  /** An error in an audit annotation or a binding denies, whatever the binding's actions. */
  readonly alwaysDenies?: boolean;
}

/** What one evaluation of a policy came to. */
export interface Result {
  readonly failures: Failure[];
  readonly annotations: [key: string, value: string][];
  /** What some expression lacked. A failure of another still counts. */
  missing?: MissingEvidence;
}

export const errorFailure = (message: string, more?: Partial<Failure>): Failure => ({
  message,
  code: CODES.Invalid,
  index: 0,
  summary: 'could not be evaluated',
  ...more,
});

/** The server binds no authorizer for messages and annotations, not even through a variable. */
const withoutAuthorizer = ({ authorizer: _unbound, ...inputs }: Inputs): Inputs => inputs;

function messageOf({ messageProgram, message }: Validation, inputs: Inputs, budget: number): string {
  const result = messageProgram && attempt(messageProgram, new Activation(withoutAuthorizer(inputs), budget));
  const text = typeof result === 'string' ? result.trim() : '';
  return text && !text.includes('\n') && Buffer.byteLength(text) <= MAX_MESSAGE_BYTES ? text : message;
}

function annotate(policy: ValidatingPolicy, inputs: Inputs, ignoresFailure: boolean, result: Result): void {
  const activation = new Activation(withoutAuthorizer(inputs));
  for (const { key, program } of policy.annotations) {
    const value = attempt(program, activation);
    if (typeof value === 'string' && value.trim()) {
      result.annotations.push([key, value.trim().slice(0, MAX_ANNOTATION_LENGTH)]);
    } else if (value instanceof CelError && !ignoresFailure) {
      result.failures.push(
        errorFailure(describeError(program, value), { expression: program.source, alwaysDenies: true }),
      );
    } else if (value instanceof MissingEvidence && !ignoresFailure) {
      result.missing = value;
    }
  }
}

/**
 * Runs a policy for one param, adding to `result`. False when its match conditions pass the request over.
 * @throws {MissingEvidence} when it cannot be told whether they do.
 */
export function evaluate(policy: ValidatingPolicy, inputs: Inputs, ignoresFailure: boolean, result: Result): boolean {
  const meets = meetsConditions(policy.conditions, inputs);
  if (meets !== true) {
    if (meets && !ignoresFailure) result.failures.push(errorFailure(meets.error));
    return meets !== false;
  }
  const activation = new Activation(inputs);
  const earlier = result.failures.length;
  for (const [index, validation] of policy.validations.entries()) {
    const { program, code, message: summary } = validation;
    const value = attempt(program, activation);
    if (activation.remaining < 0) {
      result.failures.splice(earlier, Infinity, ...(ignoresFailure ? [] : [errorFailure(OUT_OF_BUDGET)]));
      return true;
    }
    if (value === true) continue;
    const expression = program.source;
    if (value instanceof MissingEvidence) result.missing = value;
    else if (!(value instanceof CelError)) {
      result.failures.push({
        message: messageOf(validation, inputs, activation.remaining),
        code,
        index,
        summary,
        expression,
      });
    } else if (!ignoresFailure)
      result.failures.push(errorFailure(describeError(program, value), { index, expression }));
  }
  if (policy.annotations.length > 0) annotate(policy, inputs, ignoresFailure, result);
  return true;
}
