import { intern } from '../../ingest/targets.ts';

import { isFinished, type Pod, podTemplateOf } from '../../kube/pod.ts';
import { BUILT_IN_RESOURCES } from '../../kube/resources.ts';
import type { KubeObject, ResourceId, Target } from '../../kube/types.ts';
import { imaginedAgain, imaginedCreate, takeAsWritten } from '../replay/imagined.ts';
import type { LoggedRequest, Surroundings } from '../replay/logged-request.ts';
import type { Space } from '../state/cluster-state.ts';

import { type Entry, entryOf, objectOf } from '../state/entry.ts';
import { mentionsDeletion, templateLikenessOf } from '../state/object-text.ts';
import { entryOfWorkload, ownershipOf } from './attribution.ts';
import { type Injections, inferInjections } from './injections.ts';
import { POD_HOLDERS } from './workloads.ts';

const createOf = (resource: ResourceId): Target => {
  const { group = '', resource: plural = resource } = BUILT_IN_RESOURCES.get(resource) ?? {};
  return intern('CREATE', { group, version: 'v1', resource: plural, subresource: '' }).target;
};

const POD_CREATE = createOf('pods');

/** A workload that still exists, and what it would send next. */
export interface LiveWorkload {
  readonly entry: Entry;
  /** Its next pod; several where its top owner is unseen and its parts differ. None if no input shows a body. */
  readonly pods: LoggedRequest[];
  /** The workload itself, applied again. */
  readonly manifest: () => LoggedRequest | undefined;
  /** Set for a bare pod that has run to its end. */
  readonly isOver: boolean;
}

const MOST_PODS_PER_WORKLOAD = 3;

type Part = { resource: ResourceId; name: string; entry: Entry };

/** A part that makes pods. */
type Source = Part & { likeness: Pod };

export function liveWorkloads(space: Space, around: Surroundings): Map<string, LiveWorkload> {
  const { state } = around;
  const { deleted, injections } = ownershipOf(space);
  const families = new Map<string, Part[]>();
  for (const resource of POD_HOLDERS.values()) {
    for (const [name, entry] of resource === 'podtemplates' ? [] : state.entries(resource, space.name)) {
      // Runs that share a generated name come and go one by one. Any other owner takes its parts along.
      if (!entry.workload || (entry.owner && deleted.has(entry.workload))) continue;
      const family = families.get(entry.workload) ?? [];
      families.set(entry.workload, family);
      // A copy, so that what is parsed here does not stay in the state.
      family.push({ resource, name, entry: entryOf(entry) });
    }
  }

  const live = new Map<string, LiveWorkload>();
  for (const [workload, family] of families) {
    const sources = nearestToTop(family).slice(-MOST_PODS_PER_WORKLOAD);
    const [first] = sources;
    if (!first && family.every(({ entry }) => objectOf(entry))) continue;
    const entry = entryOfWorkload(workload, space, state) ?? (first ?? (family[0] as Part)).entry;
    const user = entry.author?.user ?? 'unknown';
    const injected = injections.get(workload) ?? injectionsShownBy(family, space, around);
    const pods = sources.map((source) => nextPod(source, space.name, user, injected, around));
    const manifest = () =>
      first && first.resource !== 'pods' && !first.entry.owner
        ? imaginedAgain(createOf(first.resource), space.name, objectOf(first.entry) as KubeObject, user, around)
        : undefined;
    const isOver = sources.every(
      ({ resource, entry }) => resource === 'pods' && !entry.owner && isFinished(objectOf<Pod>(entry)),
    );
    live.set(workload, { entry, pods, manifest, isOver: isOver && first !== undefined });
  }
  return live;
}

/** The top owner itself if its template is known; else the parts under it that still make pods; else the pods. */
function nearestToTop(family: readonly Part[]): Source[] {
  const depthOf = ({ resource, entry }: Part) =>
    resource === 'pods' ? 2 : entry.owner && /^(replicasets|jobs)\./.test(resource) ? 1 : 0;
  for (const depth of [0, 1, 2]) {
    const sources = family.flatMap((part) => (depthOf(part) === depth && sourceOf(part, depth)) || []);
    if (sources.length > 0) return sources;
  }
  return [];
}

/** Undefined for a part that makes no more pods, or whose template no input shows. */
function sourceOf({ resource, name, entry }: Part, depth: number): Source | undefined {
  const { json } = entry;
  const shared = depth === 0 && json !== undefined && !mentionsDeletion(json) ? templateLikenessOf(json) : undefined;
  if (shared) return { resource, name, entry, likeness: shared };
  const object = objectOf<KubeObject & { spec?: { replicas?: number } }>(entry);
  if (!object || object.metadata?.deletionTimestamp || (depth === 1 && object.spec?.replicas === 0)) return undefined;
  const { metadata, spec } = podTemplateOf(object) ?? {};
  return spec && { resource, name, entry, likeness: { kind: 'Pod', metadata, spec } };
}

/** The kinds whose pods another controller makes. */
const POD_MAKER: Record<string, string> = { Deployment: 'ReplicaSet', CronJob: 'Job' };
const CONTROLLER_NAME: Record<string, string> = { DaemonSet: 'daemon-set', ReplicationController: 'replication' };

function nextPod(
  source: Source,
  namespace: string,
  author: string,
  injections: Injections | undefined,
  around: Surroundings,
): LoggedRequest {
  const { resource, name, entry, likeness } = source;
  if (resource === 'pods') {
    const spec = { ...likeness.spec, ephemeralContainers: undefined };
    const pod = { ...objectOf(entry), spec, status: { phase: 'Pending' } };
    return imaginedAgain(POD_CREATE, namespace, pod, author, around);
  }
  const { kind: own = '' } = BUILT_IN_RESOURCES.get(resource) ?? {};
  const kind = POD_MAKER[own] ?? own;
  const controller = `system:serviceaccount:kube-system:${CONTROLLER_NAME[kind] ?? kind.toLowerCase()}-controller`;
  const logged = imaginedCreate(POD_CREATE, namespace, '', () => podJson(source, kind), controller, around);
  if (injections) logged.assumeAnnotations(injections);
  takeAsWritten(logged, around, { metadata: { generateName: `${name}-` }, likeness });
  return logged;
}

/** The pod that a controller of this kind would send. */
function podJson({ name, entry }: Part, kind: string): string {
  const object = objectOf(entry) ?? {};
  const template = podTemplateOf(object);
  const { labels, annotations, finalizers } = template?.metadata ?? {};
  const owner = {
    apiVersion: object.apiVersion,
    kind,
    name,
    uid: object.metadata?.uid,
    controller: true,
    blockOwnerDeletion: true,
  };
  const metadata = { generateName: `${name}-`, labels, annotations, finalizers, ownerReferences: [owner] };
  return JSON.stringify({ kind: 'Pod', apiVersion: 'v1', metadata, spec: template?.spec });
}

/** For a workload that made no pod during the log, a dumped pod shows what is injected into it. */
function injectionsShownBy(
  family: readonly Part[],
  space: Space,
  { state }: Surroundings,
): ReturnType<typeof inferInjections> {
  const part = family.findLast(({ resource, entry }) => resource === 'pods' && entry.dumpedAt !== undefined);
  const pod = objectOf<Pod>(part?.entry);
  const maker = objectOf(entryOfWorkload(part?.entry.owner ?? '', space, state));
  const template = maker && podTemplateOf(maker);
  // A pod of an earlier revision may have containers that its template has since lost.
  const isCurrent = template?.spec?.containers?.every(({ name, image }) =>
    pod?.spec?.containers?.some((own) => own.name === name && own.image === image),
  );
  return pod && template && isCurrent ? inferInjections(pod, template) : undefined;
}
