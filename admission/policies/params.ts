import type { CustomResourceDefinition } from 'kubernetes-types/apiextensions/v1.js';
import { BUILT_IN_RESOURCES, resourceOf } from '../../kube/resources.ts';
import { matchesSelector } from '../../kube/selectors.ts';
import type { KubeObject, ResourceId } from '../../kube/types.ts';
import { isWhollyKnown } from '../matching/evidence.ts';
import { DEFINITIONS } from '../matching/rules.ts';
import { ifKnown, MissingState } from '../missing-evidence.ts';
import type { Cluster, Context } from '../plugin.ts';
import type { ParamKind, ParamRef } from './types.ts';

const NONE_SEEN = new MissingState(
  'No input shows a param object that a binding selects. Put it in the scenario, or pass a dump that has its kind with --state.',
);
const ONLY_THOSE_SEEN = 'A binding selects its params by label; only those in the log or the scenario were used.';

/** Without its definition, a custom kind is told by the reference, or by where objects of it were seen. */
function isNamespaced(resource: ResourceId, reference: ParamRef, cluster: Cluster): boolean {
  const builtIn = BUILT_IN_RESOURCES.get(resource);
  if (builtIn) return builtIn.namespaced;
  const scope = ifKnown(() => cluster.get<CustomResourceDefinition>(DEFINITIONS, '', resource))?.spec?.scope;
  if (scope) return scope === 'Namespaced';
  return Boolean(reference.namespace) || cluster.list(resource, '', 'seen').length === 0;
}

/** Where a binding looks for its params, for a request in this namespace. */
export function paramScope(kind: ParamKind, reference: ParamRef, cluster: Cluster, requestNamespace: string) {
  const resource = resourceOf(kind);
  const namespaced = isNamespaced(resource, reference, cluster);
  return { resource, namespaced, namespace: namespaced ? reference.namespace || requestNamespace : '' };
}

function find(resource: ResourceId, namespace: string, { name, selector }: ParamRef, context: Context): KubeObject[] {
  const { cluster } = context;
  if (name) return [cluster.get(resource, namespace, name) ?? []].flat();
  const selected = cluster.list(resource, namespace).filter((it) => matchesSelector(selector, it.metadata?.labels));
  if (isWhollyKnown(resource, namespace, cluster)) return selected;
  if (selected.length === 0) throw NONE_SEEN;
  context.assume(ONLY_THOSE_SEEN);
  return selected;
}

const NO_PARAMS = [null] as const;

/**
 * The objects for which a binding evaluates its policy, once each, or the server's complaint about the binding.
 * @throws {MissingEvidence} when they were never seen.
 */
export function collectParams(
  kind: ParamKind | undefined,
  reference: ParamRef | undefined,
  requestNamespace: string,
  context: Context,
): readonly (KubeObject | null)[] | string {
  if (!kind || !reference) return NO_PARAMS;
  const fault = (cause: string) => `failed to configure binding: ${cause}`;
  const { resource, namespaced, namespace } = paramScope(kind, reference, context.cluster, requestNamespace);
  if (namespaced && !namespace) {
    return fault('cannot use namespaced paramRef in policy binding that matches cluster-scoped resources');
  }
  if (!namespaced && reference.namespace) {
    return fault('paramRef.namespace must not be provided for a cluster-scoped `paramKind`');
  }
  const params = find(resource, namespace, reference, context);
  if (params.length > 0 || reference.parameterNotFoundAction === 'Allow') return params;
  return fault('no params found for policy binding with `Deny` parameterNotFoundAction');
}
