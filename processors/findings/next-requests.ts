import { ALLOWED } from '../../admission/record.ts';
import { intern } from '../../ingest/targets.ts';
import type { Request } from '../../ingest/types.ts';
import { isFinished, type Pod, podTemplateOf } from '../../kube/pod.ts';
import { BUILT_IN_RESOURCES } from '../../kube/resources.ts';
import type { KubeObject, ResourceId, Target } from '../../kube/types.ts';
import { LoggedRequest, type Surroundings } from '../replay/logged-request.ts';
import type { Space } from '../state/cluster-state.ts';

import { type Entry, objectOf } from '../state/entry.ts';
import { entryOfWorkload, ownershipOf } from './attribution.ts';
import { inferInjections } from './injections.ts';
import { POD_HOLDERS } from './workloads.ts';

const createOf = (resource: ResourceId): Target => {
  const { group = '', resource: plural = resource } = BUILT_IN_RESOURCES.get(resource) ?? {};
  return intern('CREATE', { group, version: 'v1', resource: plural, subresource: '' }).target;
};

/** A create that nobody sent, as a dry run that the real cluster is taken to allow. */
export function imaginedCreate(
  target: Target,
  namespace: string,
  name: string,
  json: string,
  username: string,
  around: Surroundings,
  isStored = false,
): LoggedRequest {
  const time = around.state.now;
  const request: Request = {
    ...target,
    ...{ id: '00000000-0000-0000-0000-000000000000', time, receivedAt: time, verb: 'create', uri: '', namespace, name },
    ...{ user: { username, groups: ['system:authenticated'] }, impersonator: undefined, userAgent: '' },
    ...{ dryRun: true, status: { code: 201 }, annotations: {} },
    requestJson: () => json,
    responseJson: () => (isStored ? json : undefined),
    oldJson: () => undefined,
  };
  return new LoggedRequest(request, target, ALLOWED, around);
}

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
      family.push({ resource, name, entry });
    }
  }

  const live = new Map<string, LiveWorkload>();
  for (const [workload, family] of families) {
    const sources = nearestToTop(family).slice(-MOST_PODS_PER_WORKLOAD);
    const [first] = sources;
    if (!first && family.every(({ entry }) => objectOf(entry))) continue;
    const entry = entryOfWorkload(workload, space, state) ?? (first ?? (family[0] as Part)).entry;
    const user = entry.author?.user ?? 'unknown';
    const pods = sources.map((source) => {
      const pod = nextPod(source, space.name, user, around);
      if (source.resource !== 'pods')
        pod.assumeAnnotations(injections.get(workload) ?? injectionsShownBy(family, space, around) ?? {});
      return pod;
    });
    const manifest = () =>
      first && first.resource !== 'pods' && !first.entry.owner
        ? imaginedCreate(
            createOf(first.resource),
            space.name,
            first.name,
            JSON.stringify(objectOf(first.entry)),
            user,
            around,
            true,
          )
        : undefined;
    const isOver = sources.every(
      ({ resource, entry }) => resource === 'pods' && !entry.owner && isFinished(objectOf<Pod>(entry)),
    );
    live.set(workload, { entry, pods, manifest, isOver: isOver && first !== undefined });
  }
  return live;
}

/** The top owner itself if its template is known; else the parts under it that still make pods; else the pods. */
function nearestToTop(family: readonly Part[]): Part[] {
  const depthOf = ({ resource, entry }: Part) =>
    resource === 'pods' ? 2 : entry.owner && /^(replicasets|jobs)\./.test(resource) ? 1 : 0;
  for (const depth of [0, 1, 2]) {
    const parts = family.filter((part) => {
      const object =
        depthOf(part) === depth ? objectOf<KubeObject & { spec?: { replicas?: number } }>(part.entry) : undefined;
      const isRetired = object?.metadata?.deletionTimestamp || (depth === 1 && object?.spec?.replicas === 0);
      return object && !isRetired && podTemplateOf(object)?.spec;
    });
    if (parts.length > 0) return parts;
  }
  return [];
}

/** The kinds whose pods another controller makes. */
const POD_MAKER: Record<string, string> = { Deployment: 'ReplicaSet', CronJob: 'Job' };
const CONTROLLER_NAME: Record<string, string> = { DaemonSet: 'daemon-set', ReplicationController: 'replication' };

function nextPod(
  { resource, name, entry }: Part,
  namespace: string,
  author: string,
  around: Surroundings,
): LoggedRequest {
  const object = objectOf(entry) as KubeObject;
  const { metadata, spec } = podTemplateOf(object) ?? {};
  if (resource === 'pods') {
    const json = JSON.stringify({
      ...object,
      spec: { ...spec, ephemeralContainers: undefined },
      status: { phase: 'Pending' },
    });
    return imaginedCreate(createOf('pods'), namespace, name, json, author, around, true);
  }
  const kind = POD_MAKER[object.kind ?? ''] ?? object.kind ?? '';
  const owner = {
    apiVersion: object.apiVersion,
    kind,
    name,
    uid: object.metadata?.uid,
    controller: true,
    blockOwnerDeletion: true,
  };
  const { labels, annotations, finalizers } = metadata ?? {};
  const pod = {
    kind: 'Pod',
    apiVersion: 'v1',
    metadata: { generateName: `${name}-`, labels, annotations, finalizers, ownerReferences: [owner] },
    spec,
  };
  const controller = `system:serviceaccount:kube-system:${CONTROLLER_NAME[kind] ?? kind.toLowerCase()}-controller`;
  return imaginedCreate(createOf('pods'), namespace, '', JSON.stringify(pod), controller, around);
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
