import type { Inputs } from '../cel/index.ts';
import { forbidden } from '../denials.ts';
import { isWhollyKnown } from '../matching/evidence.ts';
import { inputsOf, withParams } from '../matching/inputs.ts';
import type { GroupVersion } from '../matching/rules.ts';
import { View } from '../matching/view.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Context, Denial, Reason } from '../plugin.ts';
import { collectParams } from './params.ts';
import { isUntouched, standingRefusal } from './record.ts';
import { type Bound, matchBound, PolicySource } from './source.ts';
import {
  compileValidating,
  errorFailure,
  evaluate,
  type Failure,
  type Result,
  type ValidatingPolicy,
} from './validations.ts';

type Rule = Bound<ValidatingPolicy>;

export const source = new PolicySource('validating', compileValidating);

const FAILURE_ANNOTATION = 'validation.policy.admission.k8s.io/validation_failure';
const ONLY_THOSE_SEEN = 'Policies that the cluster may have but no input shows are taken to allow the request.';

const actionsOf = ({ binding }: Rule) => binding.spec?.validationActions ?? [];

/** Whether missing evidence can hide a denial. Faults in params and annotations deny even under Warn or Audit. */
function canDeny(rule: Rule): boolean {
  if (actionsOf(rule).includes('Deny')) return true;
  const { compiled, binding, ignoresFailure } = rule;
  if (ignoresFailure) return false;
  return Boolean(binding.spec?.paramRef) || compiled instanceof MissingEvidence || compiled.annotations.length > 0;
}

function reasonOf({ policyName }: Rule, { summary, message, expression }: Failure): Reason {
  return { summary: `${policyName}: ${summary.replace(/\s+/g, ' ')}`, detail: message, rule: policyName, expression };
}

/** One request on its way through the policies. They share its parsed objects. */
class Run {
  readonly #request: Attributes;
  readonly #context: Context;
  #shared: { form: GroupVersion; inputs: Inputs } | undefined;

  constructor(request: Attributes, context: Context) {
    this.#request = request;
    this.#context = context;
  }

  /** Undefined when the rule does not match the request. */
  evaluate(rule: Rule): Result | undefined {
    const result: Result = { failures: [], annotations: [] };
    try {
      return this.#evaluate(rule, result) ? result : undefined;
    } catch (thrown) {
      if (thrown instanceof MissingEvidence) return { ...result, missing: thrown };
      throw thrown;
    }
  }

  #evaluate(rule: Rule, result: Result): boolean {
    const { policy, binding, compiled, ignoresFailure } = rule;
    const form = matchBound(rule, this.#request, this.#context.cluster);
    if (!form) return false;
    if (compiled instanceof MissingEvidence) throw compiled;
    const params = collectParams(
      policy.spec?.paramKind,
      binding.spec?.paramRef,
      this.#request.namespace,
      this.#context,
    );
    if (typeof params === 'string') {
      if (!ignoresFailure) result.failures.push(errorFailure(params, { summary: params, alwaysDenies: true }));
      return !ignoresFailure;
    }
    const inputs = this.#inputs(form);
    let isMatched = false;
    for (const param of params)
      isMatched = evaluate(compiled, withParams(inputs, param), ignoresFailure, result) || isMatched;
    return isMatched;
  }

  #inputs(form: GroupVersion): Inputs {
    if (this.#shared?.form.version !== form.version || this.#shared.form.group !== form.group) {
      this.#shared = { form, inputs: inputsOf(new View(this.#request, this.#context.cluster, form)) };
    }
    return this.#shared.inputs;
  }
}

function warnAndAudit(rule: Rule, { failures, annotations }: Result, context: Context): void {
  const { policyName: policy, bindingName: binding } = rule;
  const validationActions = actionsOf(rule);
  for (const failure of failures) {
    if (failure.alwaysDenies) continue;
    const { message, index: expressionIndex } = failure;
    if (validationActions.includes('Warn')) {
      const warning = `Validation failed for ValidatingAdmissionPolicy '${policy}' with binding '${binding}': ${message}`;
      context.warn(warning, [reasonOf(rule, failure)]);
    }
    if (validationActions.includes('Audit')) {
      const value = JSON.stringify([{ message, policy, binding, expressionIndex, validationActions }]);
      context.audit(FAILURE_ANNOTATION, value, [reasonOf(rule, failure)]);
    }
  }
  for (const [key, value] of annotations) context.audit(`${policy}/${key}`, value);
}

/** The message is that of the first failure, as on the server. The reasons list them all. */
export function validate(request: Attributes, context: Context): Denial | undefined {
  const { cluster } = context;
  const standing = standingRefusal(source, request, context);
  // A refusal that no longer stands hides what the other policies said, so then they are all evaluated.
  const hasRecord = context.recorded === 'passed' || standing !== undefined;
  if (!hasRecord && !isWhollyKnown(source.policies, '', cluster)) context.assume(ONLY_THOSE_SEEN);
  const run = new Run(request, context);
  const denials: [Rule, Failure][] = [];
  let missing: MissingEvidence | undefined;

  for (const rule of source.boundFor(request.target, cluster, request.namespace)) {
    const actions = actionsOf(rule);
    const isSettled = hasRecord && isUntouched(rule, request, cluster);
    if (isSettled && actions.every((action) => action === 'Deny')) continue;
    const result = run.evaluate(rule);
    if (!result) continue;
    context.exercised(rule.policyName, result.missing && result.failures.length === 0 ? 'unknown' : 'evaluated');
    warnAndAudit(rule, result, context);
    if (isSettled) continue;
    for (const failure of result.failures)
      if (failure.alwaysDenies || actions.includes('Deny')) denials.push([rule, failure]);
    if (result.missing && canDeny(rule)) missing ??= result.missing;
  }

  const [first] = denials;
  if (!first && !standing && missing) throw missing;
  if (!first || standing) return standing;
  const [{ policyName, bindingName }, { message, code }] = first;
  const cause = `ValidatingAdmissionPolicy '${policyName}' with binding '${bindingName}' denied request: ${message}`;
  return forbidden(
    request,
    cause,
    denials.map(([rule, failure]) => reasonOf(rule, failure)),
    code,
  );
}
