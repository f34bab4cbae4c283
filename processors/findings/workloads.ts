import type { ObjectMeta } from 'kubernetes-types/meta/v1.js';
import { isEqual } from '../../kube/json.ts';
import { holdsPod, podTemplateOf } from '../../kube/pod.ts';
import { remembering } from '../../kube/remember.ts';
import { BUILT_IN_RESOURCES, resourceOf } from '../../kube/resources.ts';
import type { KubeObject, ResourceId } from '../../kube/types.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import type { ClusterState } from '../state/cluster-state.ts';
import { type Author, type Entry, objectOf, parseObject, peek } from '../state/entry.ts';
import { type Kin, type Owner, TEMPLATE_HASH } from '../state/kin.ts';
import { metadataOf, templateSpecTextOf } from '../state/object-text.ts';

/** The resources that are pods or hold a pod template, by kind. */
export const POD_HOLDERS: ReadonlyMap<string, ResourceId> = new Map(
  [...BUILT_IN_RESOURCES].filter(([, info]) => holdsPod(info)).map(([resource, { kind }]) => [kind, resource]),
);

export type Lineage = Pick<Entry, 'owner'> & { readonly workload: string };

export const controllerOf = (metadata: Kin | undefined): Owner | undefined =>
  metadata?.ownerReferences?.find((owner) => owner.controller);

/** The controller and the top owner of an object, as `Kind/name`. */
export function lineageOf(
  kind: string,
  name: string,
  metadata: Kin | undefined,
  namespace: string,
  state: ClusterState,
): Lineage {
  const owner = controllerOf(metadata);
  if (!owner) return { workload: `${kind}/${metadata?.generateName ?? name}` };
  const id = `${owner.kind}/${owner.name}`;
  // A static pod is named after its node, and the same one runs on many.
  if (owner.kind === 'Node') return { owner: id, workload: `${kind}/${name.replace(owner.name, '')}` };
  const known = state.entry(resourceOf(owner), namespace, owner.name)?.workload;
  return { owner: id, workload: known ?? guessTopOwner(owner, metadata) ?? id };
}

/** Where the controller is older than the log, its name still tells what made it. */
function guessTopOwner({ kind, name }: Owner, metadata: Kin | undefined): string | undefined {
  const hash = metadata?.labels?.[TEMPLATE_HASH];
  if (kind === 'ReplicaSet' && hash && name.endsWith(`-${hash}`))
    return `Deployment/${name.slice(0, -hash.length - 1)}`;
  // A CronJob appends the scheduled time, in minutes since 1970.
  return kind === 'Job' && /-[23]\d{7}$/.test(name) ? `CronJob/${name.slice(0, -9)}` : undefined;
}

export function entryMetadata(entry: Entry | undefined): ObjectMeta | undefined {
  return entry?.json === undefined ? entry?.object?.metadata : metadataOf(entry.json);
}

/** Whose request this is. An object that no workload owns stands for itself. */
export function lineageOfRequest(logged: LoggedRequest, state: ClusterState): Lineage {
  if (!logged.lineage) {
    const { kind, metadata } = storedHeadOf(logged) ?? headShownBy(logged);
    logged.lineage = lineageOf(kind, logged.name, metadata, logged.home, state);
  }
  return logged.lineage;
}

interface Head {
  readonly kind: string;
  readonly metadata: Kin | undefined;
}

/** The usual write to a pod or workload tells its owners without all of it being parsed. */
function storedHeadOf(logged: LoggedRequest): Head | undefined {
  const { target, resource, outline } = logged;
  if (outline) return { kind: 'Pod', metadata: outline.metadata };
  const info = BUILT_IN_RESOURCES.get(resource);
  const json = holdsPod(target) && !target.subresource && target.operation !== 'DELETE' ? logged.json : undefined;
  const metadata = json && logged.kin;
  return info && metadata ? { kind: info.kind, metadata } : undefined;
}

function headShownBy(logged: LoggedRequest): Head {
  const { request, before, target, resource } = logged;
  const isWhole = !target.subresource || logged.stored()?.kind === 'Pod';
  const body = isWhole ? (logged.stored() ?? (request.verb === 'patch' ? undefined : logged.sent())) : undefined;
  return {
    kind: BUILT_IN_RESOURCES.get(resource)?.kind ?? body?.kind ?? objectOf(before)?.kind ?? resource,
    metadata: body?.metadata ?? entryMetadata(before) ?? parseObject(request.oldJson() ?? logged.json)?.metadata,
  };
}

const plainAuthor = remembering(10_000, (user: string): Author => ({ user }));

export function requester({ request: { username, impersonator } }: LoggedRequest): Author {
  return impersonator ? { user: username, impersonator } : plainAuthor(username);
}

/** Whether a write changes what pods the object makes. Scaling it, or restarting its rollout, does not. */
export function changesTemplate(logged: LoggedRequest, after: () => KubeObject | undefined): boolean {
  const { operation, subresource } = logged.target;
  if (operation !== 'UPDATE' || subresource) return operation === 'CREATE' && !subresource;
  if (!holdsPod(logged.target)) return true;
  const before = logged.before?.dumpedAt === undefined ? logged.before : undefined;
  const text = templateSpecTextOf(before?.json ?? '');
  if (text && text === templateSpecTextOf(logged.json ?? '')) return false;
  const old = before && peek(before);
  const next = old && after();
  if (old && next) return !isEqual(podTemplateOf(old)?.spec, podTemplateOf(next)?.spec);
  const patch = logged.patch();
  return patch === undefined || /[cC]ontainers|securityContext|volumes|host[A-Z]/.test(JSON.stringify(patch));
}
