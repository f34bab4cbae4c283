import { compareNames } from '../../kube/names.ts';
import { resourceOf } from '../../kube/resources.ts';
import type { ResourceId, Target } from '../../kube/types.ts';
import { Field } from '../field.ts';
import { isExemptFromPolicies } from '../matching/exempt.ts';
import { unlessUnsupported } from '../matching/expressions.ts';
import { type Criteria, type Matcher, match, matcherFor, selectsNamespace } from '../matching/matcher.ts';
import { byTarget, memoized } from '../matching/memoized.ts';
import { DEFINITIONS, type GroupVersion } from '../matching/rules.ts';
import { ifKnown, MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Cluster } from '../plugin.ts';
import { RBAC_RESOURCES } from '../rbac.ts';
import type { Compiled } from './compile.ts';
import type { Binding, Policy } from './types.ts';

/** A policy with one of its bindings, where the rules of both cover some kind of request. */
export interface Bound<T> {
  readonly policy: Policy;
  readonly binding: Binding;
  readonly policyName: string;
  readonly bindingName: string;
  readonly policyMatcher: Matcher;
  readonly bindingMatcher: Matcher;
  readonly ignoresFailure: boolean;
  readonly compiled: T | MissingEvidence;
}

const POLICY_UNSEEN = new MissingEvidence(
  'The scenario binds a policy that no input shows. Put the policy in the scenario, or pass a dump that has it with --state.',
);

const NONE: readonly never[] = [];

/** Finds a cluster's policies of one kind. Each is compiled once, and matched once against each kind of request. */
export class PolicySource<T extends Compiled> {
  readonly policies: ResourceId;
  readonly bindings: ResourceId;
  readonly #compiled: (policy: Policy) => T | MissingEvidence;

  constructor(prefix: 'validating' | 'mutating', compile: (spec: Field) => T) {
    this.policies = `${prefix}admissionpolicies.admissionregistration.k8s.io`;
    this.bindings = `${prefix}admissionpolicybindings.admissionregistration.k8s.io`;
    this.#compiled = memoized((policy) => unlessUnsupported(() => compile(new Field(policy.spec, 'spec'))));
  }

  /** In order of the policies' names. The server's own order is left to chance. */
  boundFor(target: Target, cluster: Cluster, namespace: string): readonly Bound<T>[] {
    const bindings = cluster.list<Binding>(this.bindings, '', 'seen');
    if (bindings.length === 0) return NONE;
    return this.#index(cluster.list<Policy>(this.policies, '', 'seen'))(bindings)(target, cluster, namespace);
  }

  /** Whether a policy may see such a request, with the scenario or without it. */
  handles(target: Target, cluster: Cluster, namespace: string): boolean {
    const isSelected = (matcher: Matcher) => selectsNamespace(matcher, target, cluster, namespace) !== false;
    const mayMatch = (bound: Bound<T>) => isSelected(bound.bindingMatcher) && isSelected(bound.policyMatcher);
    if (this.boundFor(target, cluster, namespace).some(mayMatch)) return true;
    return cluster !== cluster.real && this.handles(target, cluster.real, namespace);
  }

  alsoReads(cluster: Cluster): ResourceId[] {
    return cluster.list<Policy>(this.policies, '', 'seen').flatMap((policy) => {
      const compiled = this.#compiled(policy);
      const roles = !(compiled instanceof MissingEvidence) && compiled.usesAuthorizer ? RBAC_RESOURCES : [];
      return [DEFINITIONS, ...roles, ...(policy.spec?.paramKind ? [resourceOf(policy.spec.paramKind)] : [])];
    });
  }

  readonly #index = memoized((policies: readonly Policy[]) =>
    memoized((bindings: readonly Binding[]) =>
      byTarget((target, hasNamespace, cluster): readonly Bound<T>[] => {
        if (isExemptFromPolicies(target)) return NONE;
        const byName = new Map(policies.map((policy) => [policy.metadata?.name, policy]));
        const matcher = (criteria: Criteria = {}) => matcherFor(criteria, target, hasNamespace, cluster);
        const bound = bindings.flatMap((binding) => {
          const { policyName = '', matchResources } = binding.spec ?? {};
          const policy = byName.get(policyName);
          if (!policy && !this.#bindsUnseen(binding, policyName, cluster)) return [];
          const [policyMatcher, bindingMatcher] = [matcher(policy?.spec?.matchConstraints), matcher(matchResources)];
          if (!policyMatcher || !bindingMatcher) return [];
          return {
            policy: policy ?? {},
            binding,
            policyName,
            bindingName: binding.metadata?.name ?? '',
            policyMatcher,
            bindingMatcher,
            ignoresFailure: policy?.spec?.failurePolicy === 'Ignore',
            compiled: policy ? this.#compiled(policy) : POLICY_UNSEEN,
          };
        });
        return bound.sort((a, b) => compareNames(a.policyName, b.policyName));
      }),
    ),
  );

  /** Whether the scenario binds a policy that the cluster may well have, though no input shows it. */
  #bindsUnseen(binding: Binding, policyName: string, cluster: Cluster): boolean {
    return cluster.isProposed(binding) && !ifKnown(() => !cluster.get(this.policies, '', policyName));
  }
}

/**
 * The form in which the policy sees the request, if both it and the binding match.
 * @throws {MissingEvidence} only when neither is known to pass the request over.
 */
export function matchBound(bound: Bound<unknown>, request: Attributes, cluster: Cluster): GroupVersion | undefined {
  try {
    return match(bound.bindingMatcher, request, cluster) && match(bound.policyMatcher, request, cluster);
  } catch (thrown) {
    if (ifKnown(() => !match(bound.policyMatcher, request, cluster))) return undefined;
    throw thrown;
  }
}
