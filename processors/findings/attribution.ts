import { holdsPod } from '../../kube/pod.ts';
import { remembering } from '../../kube/remember.ts';
import { BUILT_IN_RESOURCES, resourceOf } from '../../kube/resources.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import { type Change, type ClusterState, type Space, sectionOf } from '../state/cluster-state.ts';
import { type Author, type Entry, peek } from '../state/entry.ts';
import type { Kin } from '../state/kin.ts';
import { kinOf } from '../state/object-text.ts';
import { partsOfId } from './finding.ts';
import { changesTemplate, controllerOf, lineageOf, lineageOfRequest, POD_HOLDERS, requester } from './workloads.ts';

type Annotations = Readonly<Record<string, string>>;

/** What a namespace's history says of its workloads beyond their objects. */
export interface Ownership {
  /** How many pods each controller has. */
  readonly pods: Map<string, number>;
  /** The webhooks' annotations on each workload's latest pod. */
  readonly injections: Map<string, Annotations>;
  /** The resource of each top owner that is a custom resource. */
  readonly customOwners: Map<string, string>;
  /** Top owners that the log shows being deleted. */
  readonly deleted: Set<string>;
}

export const ownershipOf = (space: Space): Ownership =>
  sectionOf(space, 'ownership', () => ({
    pods: new Map(),
    injections: new Map(),
    customOwners: new Map(),
    deleted: new Set(),
  }));

/** Kubernetes' own controllers carry out what someone else asked for. */
export const isController = ({ user }: Author): boolean => isControllerName(user);

const isControllerName = remembering(10_000, (user: string) =>
  /^system:(kube-controller-manager$|serviceaccount:kube-system:.*(-controller|garbage-collector)$)/.test(user),
);

/** Gives an object's new version its author and owners. Call it once for each change. */
export function attribute(
  { resource, namespace, name, before, after }: Change,
  state: ClusterState,
  cause?: LoggedRequest,
): void {
  const { operation, subresource } = cause?.target ?? {};
  const info = BUILT_IN_RESOURCES.get(resource);
  const isHolder = info !== undefined && holdsPod(info);
  if (after && cause && (isHolder || !info)) {
    const isAuthor =
      operation !== 'DELETE' &&
      !subresource &&
      !isController(requester(cause)) &&
      changesTemplate(cause, () => peek(after));
    after.author = isAuthor ? requester(cause) : before?.author;
  }
  if (!isHolder && info) return;

  const { pods, deleted, customOwners, injections } = ownershipOf(state.touch(namespace));
  if (after && isHolder) {
    const keepsOwners = before?.workload && (subresource || operation === 'DELETE');
    const metadata = keepsOwners ? undefined : ((cause?.outline ?? cause?.parsed)?.metadata ?? kinIn(after, cause));
    const { owner, workload } =
      !metadata && before?.workload ? before : lineageOf(info.kind, name, metadata, namespace, state);
    after.owner = owner;
    after.workload = workload;
    const controller = controllerOf(metadata);
    if (controller && workload && !BUILT_IN_RESOURCES.has(resourceOf(controller)))
      customOwners.set(workload, resourceOf(controller));
  }
  if (resource === 'pods') {
    if (before?.owner === after?.owner) return;
    if (before?.owner) count(pods, before.owner, -1);
    if (after?.owner) count(pods, after.owner, 1);
    return;
  }
  const entry = after ?? before;
  const id = isHolder
    ? !entry?.owner && (entry?.workload ?? `${info.kind}/${name}`)
    : [...customOwners].find(([workload, owners]) => owners === resource && workload.endsWith(`/${name}`))?.[0];
  if (!id) return;
  if (after) deleted.delete(id);
  else if (deleted.add(id)) injections.delete(id);
}

function kinIn({ json, object }: Entry, cause: LoggedRequest | undefined): Kin | undefined {
  if (json === undefined) return object?.metadata;
  return cause?.json === json ? cause.kin : kinOf(json);
}

function count(counts: Map<string, number>, key: string, by: number): void {
  const total = (counts.get(key) ?? 0) + by;
  if (total > 0) counts.set(key, total);
  else counts.delete(key);
}

/** The top owner's own entry. */
export function entryOfWorkload(workload: string, space: Space, state: ClusterState): Entry | undefined {
  const { kind, name } = partsOfId(workload);
  const resource = ownershipOf(space).customOwners.get(workload) ?? POD_HOLDERS.get(kind);
  return resource === undefined ? undefined : state.entry(resource, space.name, name);
}

/** The person or pipeline behind a request: for what a controller made, whoever last changed the top owner. */
export function authorOfRequest(logged: LoggedRequest, space: Space, state: ClusterState): Author | undefined {
  const { owner, workload } = lineageOfRequest(logged, state);
  const sender = requester(logged);
  const isMadeByOwner = owner !== undefined && logged.target.operation === 'CREATE' && !logged.target.subresource;
  if (!isMadeByOwner && !isController(sender) && changesTemplate(logged, () => logged.stored())) return sender;
  if (logged.target.subresource && !isController(sender)) return sender;
  // A Job with a generated name is a top owner whose group has no entry of its own.
  const top = entryOfWorkload(workload, space, state) ?? entryOfWorkload(owner ?? '', space, state);
  return top?.author ?? (isController(sender) ? undefined : sender);
}
