import { BUILT_IN_RESOURCES, resourceId } from '../kube/resources.ts';
import type { Operation, Target } from '../kube/types.ts';
import type { Head } from './line.ts';

/** A target, with what ingest needs to know of it worked out once. */
export interface TargetInfo {
  readonly target: Target;
  /** Undefined for a custom resource. */
  readonly namespaced: boolean | undefined;
  readonly noise: boolean | 'until-finished';
  readonly holds: 'secrets' | 'tokens' | undefined;
}

export const OAUTH_GROUP = 'oauth.openshift.io';

const CONNECTS = ['exec', 'attach', 'portforward', 'proxy'];
const NOISE = new Set([
  'endpoints',
  'endpointslices.discovery.k8s.io',
  'events',
  'events.events.k8s.io',
  'leases.coordination.k8s.io',
]);
const NOISY_GROUPS = new Set(['authentication.k8s.io', 'authorization.k8s.io']);
const STATUS_THAT_MATTERS = new Set([
  'certificatesigningrequests.certificates.k8s.io',
  'namespaces',
  'persistentvolumeclaims',
  'resourcequotas',
]);

function noiseOf(target: Target): TargetInfo['noise'] {
  const id = resourceId(target);
  if (target.subresource === 'status') return id === 'pods' ? 'until-finished' : !STATUS_THAT_MATTERS.has(id);
  return (
    NOISE.has(id) || NOISY_GROUPS.has(target.group) || (id === 'serviceaccounts' && target.subresource === 'token')
  );
}

export function holdsOf({ group, resource, subresource }: Omit<Target, 'operation' | 'version'>): TargetInfo['holds'] {
  if ((resource === 'secrets' && !group) || group === OAUTH_GROUP) return 'secrets';
  return subresource === 'token' || resource === 'tokenreviews' ? 'tokens' : undefined;
}

/** By resource. Refused requests can name anything, so the table is emptied if it grows beyond any real cluster's. */
const known = new Map<string, TargetInfo[]>();
let knownCount = 0;

/** The one `TargetInfo` of this thread for these parts. */
export function intern(operation: Operation, parts: Omit<Target, 'operation'>): TargetInfo {
  const { group, version, resource, subresource } = parts;
  for (const info of known.get(resource) ?? []) {
    const { target } = info;
    if (target.operation !== operation || target.subresource !== subresource) continue;
    if (target.group === group && target.version === version) return info;
  }
  if (++knownCount % 50_000 === 0) known.clear();
  // A copy, because a slice of a string keeps the whole of it alive.
  const target = structuredClone({ operation, group, version, resource, subresource });
  const namespaced = BUILT_IN_RESOURCES.get(resourceId(target))?.namespaced;
  const info = { target, namespaced, noise: noiseOf(target), holds: holdsOf(target) };
  known.set(target.resource, [...(known.get(resource) ?? []), info]);
  return info;
}

export const isConnect = (group: string, subresource: string) => group === '' && CONNECTS.includes(subresource);

/** What admission is asked about. Undefined for a request that it never sees: a read, or one for no resource. */
export function targetOf(head: Head): TargetInfo | undefined {
  if (!head.resource) return undefined;
  if (isConnect(head.group, head.subresource)) return intern('CONNECT', head);
  switch (head.verb) {
    case 'update':
    case 'patch':
      return intern(head.code === 201 ? 'CREATE' : 'UPDATE', head);
    case 'create':
      return intern('CREATE', head);
    case 'delete':
    case 'deletecollection':
      return intern('DELETE', head);
    default:
      return undefined;
  }
}

/**
 * The namespace in admission's attributes. The log differs: it has none for the create of a Namespace, and it takes
 * a stray `metadata.namespace` from a cluster-scoped object.
 */
export function namespaceOf(head: Head, { target, namespaced }: TargetInfo): string {
  if (namespaced) return head.namespace;
  if (target.resource === 'namespaces' && !target.group) return head.name;
  return namespaced === undefined && head.uri.includes('/namespaces/') ? head.namespace : '';
}
