import type { ClusterRole, PolicyRule, RoleBinding, Subject } from 'kubernetes-types/rbac/v1.js';
import { matchesSelector } from '../kube/selectors.ts';
import type { ResourceId, UserInfo } from '../kube/types.ts';
import { aggregate } from './aggregate.ts';
import { MissingEvidence, MissingState } from './missing-evidence.ts';
import type { Cluster } from './plugin.ts';

const ROLES = 'roles.rbac.authorization.k8s.io';
const ROLE_BINDINGS = 'rolebindings.rbac.authorization.k8s.io';
const CLUSTER_ROLES = 'clusterroles.rbac.authorization.k8s.io';
const CLUSTER_ROLE_BINDINGS = 'clusterrolebindings.rbac.authorization.k8s.io';

/** What `authorize` reads, for `Plugin.reads`. */
export const RBAC_RESOURCES: readonly ResourceId[] = [ROLES, ROLE_BINDINGS, CLUSTER_ROLES, CLUSTER_ROLE_BINDINGS];

/** A question about a resource, or about a URL when `path` is set. An absent part is the empty string. */
export interface AccessQuery {
  readonly user: UserInfo;
  readonly verb: string;
  readonly path?: string;
  readonly group?: string;
  readonly resource?: string;
  readonly subresource?: string;
  readonly namespace?: string;
  readonly name?: string;
}

export interface AccessDecision {
  readonly allowed: boolean;
  readonly reason: string;
}

const RBAC_UNSEEN = new MissingState('no input shows all roles and bindings; pass a dump that has them with --state');
const NODE_AUTHORIZER = new MissingEvidence(
  "the Node authorizer decides a kubelet's rights, and only RBAC is modelled; try the request with --dry-run=server",
);
/** Where the Node authorizer may grant a kubelet what RBAC does not. */
const NODE_RESOURCES = new Set(
  `certificatesigningrequests configmaps csidrivers csinodes endpoints events leases nodes persistentvolumeclaims
  persistentvolumes pods resourceclaims resourceslices runtimeclasses secrets serviceaccounts services
  volumeattachments`.split(/\s+/),
);

/**
 * Answers as the server's RBAC authorizer does. One known grant is enough for a yes; a no needs all the bindings.
 * @throws {MissingEvidence} when no known binding grants it, but an unknown one might.
 */
export function authorize(cluster: Cluster, query: AccessQuery): AccessDecision {
  const { user, namespace = '' } = query;
  if (user.groups?.includes('system:masters')) return { allowed: true, reason: '' };

  const clusterBindings = cluster.list<RoleBinding>(CLUSTER_ROLE_BINDINGS, '');
  const scopes = [{ namespace: '', bindings: clusterBindings }];
  if (namespace) scopes.push({ namespace, bindings: cluster.list<RoleBinding>(ROLE_BINDINGS, namespace) });

  const danglingRoles: string[] = [];
  let missing: MissingEvidence | undefined;
  for (const scope of scopes) {
    for (const binding of scope.bindings) {
      const subject = binding.subjects?.find((candidate) => isSubject(user, candidate, scope.namespace));
      if (!subject) continue;
      try {
        const { kind, name } = binding.roleRef;
        const rules = rulesOf(cluster, kind, scope.namespace, name);
        if (!rules) danglingRoles.push(`${kind.toLowerCase()}.rbac.authorization.k8s.io "${name}" not found`);
        else if (rules.some((rule) => grants(rule, query))) {
          return { allowed: true, reason: `RBAC: allowed by ${describe(binding, subject, scope.namespace)}` };
        }
      } catch (thrown) {
        if (!(thrown instanceof MissingEvidence)) throw thrown;
        missing = thrown;
      }
    }
  }

  if (missing) throw missing;
  // Every cluster has this binding from birth, so without it we know only those that the log happened to write.
  if (!clusterBindings.some((binding) => binding.metadata?.name === 'cluster-admin')) throw RBAC_UNSEEN;
  if (nodeNameOf(user) && NODE_RESOURCES.has(query.resource ?? '') && query.subresource !== 'finalizers') {
    throw NODE_AUTHORIZER;
  }
  return { allowed: false, reason: danglingRoles.length ? `RBAC: ${aggregate(danglingRoles)}` : '' };
}

/** The node that a kubelet's identity stands for. Undefined for every other user. */
export function nodeNameOf({ username, groups }: UserInfo): string | undefined {
  const prefix = 'system:node:';
  return username.startsWith(prefix) && groups?.includes('system:nodes') ? username.slice(prefix.length) : undefined;
}

function isSubject(user: UserInfo, subject: Subject, bindingNamespace: string): boolean {
  if (subject.kind === 'User') return user.username === subject.name;
  if (subject.kind === 'Group') return user.groups?.includes(subject.name) ?? false;
  return user.username === `system:serviceaccount:${subject.namespace || bindingNamespace}:${subject.name}`;
}

function rulesOf(cluster: Cluster, kind: string, namespace: string, name: string): readonly PolicyRule[] | undefined {
  const role =
    kind === 'Role'
      ? cluster.get<ClusterRole>(ROLES, namespace, name)
      : cluster.get<ClusterRole>(CLUSTER_ROLES, '', name);
  if (!role) return undefined;
  // A controller writes an aggregated role's rules, and they hold until the scenario touches what it gathers.
  if (!role.aggregationRule || !cluster.isAltered(CLUSTER_ROLES, '')) return role.rules ?? [];

  const all = cluster.list<ClusterRole>(CLUSTER_ROLES, '');
  const gathered = new Set([role]);
  for (const { aggregationRule } of gathered) {
    for (const selector of aggregationRule?.clusterRoleSelectors ?? []) {
      for (const other of all) if (matchesSelector(selector, other.metadata?.labels)) gathered.add(other);
    }
  }
  return [...gathered].flatMap((member) => (member.aggregationRule ? [] : (member.rules ?? [])));
}

function grants(rule: PolicyRule, query: AccessQuery): boolean {
  const { verb, path, group = '', resource = '', subresource, name = '' } = query;
  if (!covers(rule.verbs, verb)) return false;
  if (path !== undefined) {
    return (rule.nonResourceURLs ?? []).some((url) =>
      url.endsWith('*') ? path.startsWith(url.replace(/\*+$/, '')) : url === path,
    );
  }
  const coversResource = subresource
    ? covers(rule.resources, `${resource}/${subresource}`) || covers(rule.resources, `*/${subresource}`)
    : covers(rule.resources, resource);
  return (
    coversResource &&
    covers(rule.apiGroups, group) &&
    (!rule.resourceNames?.length || rule.resourceNames.includes(name))
  );
}

function covers(granted: readonly string[] | undefined, wanted: string): boolean {
  return granted?.some((entry) => entry === '*' || entry === wanted) ?? false;
}

function describe({ metadata, roleRef }: RoleBinding, subject: Subject, namespace: string): string {
  const binding = namespace ? `RoleBinding "${metadata?.name}/${namespace}"` : `ClusterRoleBinding "${metadata?.name}"`;
  const who = subject.kind === 'ServiceAccount' ? `${subject.name}/${subject.namespace || namespace}` : subject.name;
  return `${binding} of ${roleRef.kind} "${roleRef.name}" to ${subject.kind} ${JSON.stringify(who)}`;
}
