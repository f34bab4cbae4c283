import { isDisplaced } from '../matching/evidence.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Cluster, Context, Denial } from '../plugin.ts';
import { RBAC_RESOURCES } from '../rbac.ts';
import type { Compiled } from './compile.ts';
import { paramScope } from './params.ts';
import type { Bound, PolicySource } from './source.ts';

/** Whether the scenario leaves alone all that this binding's answer depends on. */
export function isUntouched(bound: Bound<Compiled>, { namespace }: Attributes, cluster: Cluster): boolean {
  const { policy, binding, compiled } = bound;
  if (cluster.isProposed(policy) || cluster.isProposed(binding)) return false;
  if (namespace && cluster.isAltered('namespaces', namespace)) return false;
  const [kind, reference] = [policy.spec?.paramKind, binding.spec?.paramRef];
  const scope = kind && reference && paramScope(kind, reference, cluster, namespace);
  if (scope && cluster.isAltered(scope.resource, scope.namespace)) return false;
  if (compiled instanceof MissingEvidence || !compiled.usesAuthorizer) return true;
  return !RBAC_RESOURCES.some((roles) => cluster.isAltered(roles, '') || cluster.isAltered(roles, namespace));
}

const NAMES = /[Pp]olicy ['"]([^'"]+)['"](?: with binding '([^']+)')? denied request: /;

/** The recorded refusal, unless the scenario touches the policy that gave it. That policy need not have been seen. */
export function standingRefusal(
  source: PolicySource<Compiled>,
  request: Attributes,
  context: Context,
): Denial | undefined {
  const { recorded, cluster } = context;
  if (typeof recorded !== 'object') return undefined;
  const [, policyName = '', bindingName] = NAMES.exec(recorded.message) ?? [];
  const isIt = (bound: Bound<Compiled>) =>
    bound.policyName === policyName && bound.bindingName === (bindingName ?? bound.bindingName);
  if (isDisplaced(source.policies, policyName, cluster) || isDisplaced(source.bindings, bindingName ?? '', cluster))
    return undefined;
  const bound = source.boundFor(request.target, cluster, request.namespace).find(isIt);
  if (bound && !isUntouched(bound, request, cluster)) return undefined;
  return { ...recorded, reasons: [{ summary: `policy ${policyName}`, rule: policyName }] };
}
