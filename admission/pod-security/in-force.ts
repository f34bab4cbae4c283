import type { KubeObject } from '../../kube/types.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes, Context } from '../plugin.ts';
import { namespaceOf } from '../plugins/shared/namespaces.ts';
import { formatStandard, type Policy, PREFIX, parsePolicy, parseStandard } from './policy.ts';
import { ENFORCE_POLICY } from './record.ts';

const ENFORCE = `${PREFIX}enforce`;
const ENFORCE_VERSION = `${PREFIX}enforce-version`;

/**
 * Works out the policy that a request meets. The level that the server recorded beats the namespace's labels, since a
 * dump may be newer than the log and the cluster may have defaults that we were not told of. The scenario beats both.
 */
export class PolicyResolver {
  readonly #defaults: Policy;
  readonly #areDefaultsProposed: boolean;
  readonly #parsed = new WeakMap<KubeObject, Policy>();
  /** For each namespace, the latest recorded level with the policy that it led to. */
  readonly #resolved = new WeakMap<KubeObject, { annotation: string; policy: Policy }>();

  constructor(defaults: Policy, areDefaultsProposed: boolean) {
    this.#defaults = defaults;
    this.#areDefaultsProposed = areDefaultsProposed;
  }

  /** @throws {MissingEvidence} when neither the namespace nor the record shows its level. */
  resolve(request: Attributes, context: Context): Policy {
    const getNamespace = () => namespaceOf(request, context);
    const annotation = this.#areDefaultsProposed ? undefined : request.auditAnnotations[ENFORCE_POLICY];
    if (!annotation) return this.labelled(getNamespace());

    const namespace = ifKnown(getNamespace);
    const known = namespace && this.#resolved.get(namespace);
    if (known?.annotation === annotation) return known.policy;
    const policy = this.#withRecord(annotation, namespace, context) ?? this.labelled(getNamespace());
    if (namespace) this.#resolved.set(namespace, { annotation, policy });
    return policy;
  }

  #withRecord(annotation: string, namespace: KubeObject | undefined, context: Context): Policy | undefined {
    const policy = this.labelled(namespace);
    if (annotation === formatStandard(policy.enforce)) return policy;
    const recorded = parseStandard(annotation);
    if (!recorded) return undefined;

    const labels = namespace?.metadata?.labels ?? {};
    const isProposed = namespace !== undefined && context.cluster.isProposed(namespace);
    const proposed = isProposed ? labels : {};
    // `privileged:latest` is also what the server writes for an open namespace with a pinned version.
    const keepsVersion = ENFORCE_VERSION in proposed || (isProposed && annotation === 'privileged:latest');
    const enforce = {
      level: ENFORCE in proposed ? policy.enforce.level : recorded.level,
      version: keepsVersion ? policy.enforce.version : recorded.version,
    };
    // A warning that only follows the enforce label can never be given to a pod.
    const { [ENFORCE]: _, ...others } = labels;
    return { ...parsePolicy(others, this.#defaults), enforce };
  }

  /** The policy by labels and defaults alone. */
  labelled(namespace: KubeObject | undefined): Policy {
    if (!namespace) return this.#defaults;
    let policy = this.#parsed.get(namespace);
    if (!policy) {
      policy = parsePolicy(namespace.metadata?.labels, this.#defaults);
      this.#parsed.set(namespace, policy);
    }
    return policy;
  }
}
