import type { KubeObject } from '../../kube/types.ts';
import { Undecodable } from '../matching/adopt.ts';
import { meetsConditions } from '../matching/expressions.ts';
import { inputsOf, withParams } from '../matching/inputs.ts';
import { Reinvocation } from '../matching/reinvocation.ts';
import { NOT_CONVERTED, View } from '../matching/view.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import type { Denial } from '../plugin.ts';
import { applyMutation, compileMutating, type MutatingPolicy, type Site } from './mutations.ts';
import { collectParams } from './params.ts';
import { standingRefusal } from './record.ts';
import { type Bound, matchBound, PolicySource } from './source.ts';

type Rule = Bound<MutatingPolicy>;

export const source = new PolicySource('mutating', compileMutating);

interface Invocation {
  readonly rule: Rule;
  readonly view: View;
  readonly param: KubeObject | null;
}

const reasonsOf = ({ policyName }: Rule, detail: string, expression?: string) => [
  { summary: `${policyName}: could not be applied`, detail, rule: policyName, expression },
];

/** One pass over the mutating policies. A fault stops none of the others, and the first refuses the request at the end. */
class Pass {
  readonly #site: Site;
  #rule: Rule | undefined;
  #denial: Denial | undefined;
  #hasApplied = false;

  constructor(site: Site) {
    this.#site = site;
  }

  run(rules: readonly Rule[]): Denial | undefined {
    const { request, context } = this.#site;
    try {
      // Which policies match is settled before the first of them changes the object.
      const invocations = rules.flatMap((rule) => this.#match(rule));
      if (invocations.length === 0) return this.#denial;
      const state = Reinvocation.resume('policies', request, context);
      for (const invocation of invocations) this.#invoke(invocation, state);
      // The server takes any applied mutation for a change here, even one that changed nothing.
      if (this.#hasApplied) state.changed();
      state.pause(request);
      return this.#denial;
    } catch (thrown) {
      const rule = this.#rule;
      if (rule && thrown instanceof MissingEvidence) context.exercised(rule.policyName, 'unknown');
      if (!rule || !(thrown instanceof Undecodable)) throw thrown;
      return {
        code: 500,
        message: `Internal error occurred: ${thrown.message}`,
        reasons: reasonsOf(rule, thrown.message),
      };
    }
  }

  #match(rule: Rule): Invocation[] {
    const { request, context } = this.#site;
    this.#rule = rule;
    const form = matchBound(rule, request, context.cluster);
    if (!form) return [];
    const params = collectParams(rule.policy.spec?.paramKind, rule.binding.spec?.paramRef, request.namespace, context);
    const view = new View(request, context.cluster, form);
    if (typeof params !== 'string') return params.map((param) => ({ rule, view, param }));
    this.#fail(rule, params);
    return [];
  }

  #invoke({ rule, view, param }: Invocation, state: Reinvocation): void {
    const { context } = this.#site;
    const { compiled } = rule;
    this.#rule = rule;
    if (compiled instanceof MissingEvidence) throw compiled;
    const inputs = () => withParams(inputsOf(view), param);
    const meets = meetsConditions(compiled.conditions, inputs());
    if (typeof meets === 'object') this.#fail(rule, meets.error);
    const key = `${rule.bindingName}/${param?.metadata?.name}`;
    if (meets !== true || (context.isReinvocation && !state.isDue(key))) return;
    if (!view.hasSameFields()) throw NOT_CONVERTED;

    for (const mutation of compiled.mutations) {
      const outcome = applyMutation(mutation, inputs(), this.#site);
      if (typeof outcome === 'string') this.#fail(rule, outcome, mutation.program.source);
      else this.#hasApplied = true;
      if (outcome === true) state.changed();
    }
    if (!context.isReinvocation) context.exercised(rule.policyName, 'evaluated');
    state.ran(key, rule.policy.spec?.reinvocationPolicy);
  }

  #fail(rule: Rule, cause: string, expression?: string): void {
    if (rule.ignoresFailure) return;
    const message = `policy '${rule.policyName}' with binding '${rule.bindingName}' denied request: ${cause}`;
    this.#denial ??= { code: 403, message, reasons: reasonsOf(rule, cause, expression) };
  }
}

export function mutate(site: Site): Denial | undefined {
  const { request, context } = site;
  const standing = standingRefusal(source, request, context);
  if (standing || request.operation === 'DELETE') return standing;
  return new Pass(site).run(source.boundFor(request.target, context.cluster, request.namespace));
}
