import type { CustomResourceDefinition } from 'kubernetes-types/apiextensions/v1.js';
import type { OwnerReference } from 'kubernetes-types/meta/v1.js';
import { BUILT_IN_RESOURCES, groupOf, resourceOf } from '../../kube/resources.ts';
import { DEFINITIONS } from '../matching/rules.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes, Context, Denial, Plugin } from '../plugin.ts';
import { type AccessQuery, authorize, RBAC_RESOURCES } from '../rbac.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { changes, leavesAlone } from './shared/requests.ts';

const OWNERS = 'metadata.ownerReferences';
/** Subresources whose body is not the object itself, and so has no owners. */
const OWNERLESS = new Set(['binding', 'eviction', 'scale', 'token']);
const REVIEW_GROUPS = new Set(['authentication.k8s.io', 'authorization.k8s.io']);

/** Changing an object's owners takes the right to delete it, and blocking an owner's deletion the right to finalize that. */
export const ownerReferencesPermissionEnforcement: Plugin = {
  name: 'OwnerReferencesPermissionEnforcement',
  onByDefault: false,
  reads: [...RBAC_RESOURCES, DEFINITIONS],
  refusals: { validate: forbiddenFor(/cannot set (an ownerRef on a resource|blockOwnerDeletion) /) },
  create: () => ({
    handles: ({ operation, group, resource, subresource }) =>
      (operation === 'CREATE' || operation === 'UPDATE') &&
      !OWNERLESS.has(subresource) &&
      !REVIEW_GROUPS.has(group) &&
      // Kubelets write pod status, and are exempt there.
      !(resource === 'pods' && subresource === 'status' && group === ''),
    validate(request, context) {
      if (leavesAlone(request, OWNERS)) return;
      return checkDelete(request, context) ?? checkFinalizers(request, context);
    },
  }),
};

function checkDelete(request: Attributes, { cluster }: Context): Denial | undefined {
  if (request.operation === 'CREATE') return;
  const { user, group, resource, subresource, namespace, name } = request;
  const ask = () => authorize(cluster, { user, verb: 'delete', group, resource, subresource, namespace, name });
  if (ifKnown(ask)?.allowed || !changes(request, OWNERS)) return;
  const cause = `cannot set an ownerRef on a resource you can't delete: ${ask().reason}, <nil>`;
  return refuse(request, cause, `changing owners needs delete on ${resource}`);
}

function checkFinalizers(request: Attributes, context: Context): Denial | undefined {
  const ask = (owner: Partial<AccessQuery>) =>
    authorize(context.cluster, { user: request.user, verb: 'update', subresource: 'finalizers', ...owner });
  const { namespace } = request;
  if (ifKnown(() => ask({ group: '*', resource: '*', name: '*', namespace }))?.allowed) return;

  const isNew = ({ uid }: OwnerReference) =>
    request.operation === 'CREATE' ||
    !request.oldObject().metadata?.ownerReferences?.some((old) => old.uid === uid && old.blockOwnerDeletion);
  for (const owner of request.object().metadata?.ownerReferences ?? []) {
    if (!owner.blockOwnerDeletion) continue;
    const { apiVersion, kind, name } = owner;
    const type = typeOf(owner, context);
    if (!type) {
      if (!isNew(owner)) continue;
      const cause = `cannot set blockOwnerDeletion in this case because cannot find RESTMapping for APIVersion ${apiVersion} Kind ${kind}: no matches for kind ${quote(kind)} in version ${quote(apiVersion)}`;
      return refuse(request, cause, `the owner's kind ${kind} does not exist`);
    }
    const query = {
      group: groupOf(apiVersion),
      resource: type.resource,
      name,
      namespace: type.namespaced ? namespace : '',
    };
    if (ifKnown(() => ask(query))?.allowed || !isNew(owner)) continue;
    const cause = `cannot set blockOwnerDeletion if an ownerReference refers to a resource you can't set finalizers on: ${ask(query).reason}, <nil>`;
    return refuse(request, cause, `blockOwnerDeletion needs update on ${type.resource}/finalizers`);
  }
}

/** Undefined: the server has no such kind. */
function typeOf(owner: OwnerReference, context: Context): { resource: string; namespaced: boolean } | undefined {
  const group = groupOf(owner.apiVersion);
  const id = resourceOf(owner);
  const builtIn = BUILT_IN_RESOURCES.get(id);
  // A custom resource's group must have a dot.
  if (builtIn || !group.includes('.')) return builtIn;

  const definitions = ifKnown(() => context.cluster.list<CustomResourceDefinition>(DEFINITIONS, ''));
  const spec = definitions?.find(({ spec }) => spec.group === group && spec.names.kind === owner.kind)?.spec;
  if (spec) return { resource: spec.names.plural, namespaced: spec.scope === 'Namespaced' };
  context.assume('An owner whose CustomResourceDefinition no input shows is namespaced and has the usual plural.');
  return { resource: id.slice(0, id.indexOf('.')), namespaced: true };
}
