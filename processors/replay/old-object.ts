import type { Scale } from 'kubernetes-types/autoscaling/v1.js';
import { parseTime, SECOND } from '../../kube/time.ts';
import type { KubeObject } from '../../kube/types.ts';
import type { ClusterState } from '../state/cluster-state.ts';
import { type Entry, objectOf, parseObject } from '../state/entry.ts';
import type { LoggedRequest } from './logged-request.ts';

/** The object that an update or a delete found. Undefined if no input shows it. */
export function oldObjectOf(logged: LoggedRequest, state: ClusterState): KubeObject | undefined {
  const { request, target, before } = logged;
  const reviewed = parseObject(request.oldJson());
  if (reviewed) return reviewed;
  const old = isTooNew(logged, state) ? undefined : objectOf(before);
  if (old) return target.subresource === 'scale' ? scaleOf(old) : old;
  return request.verb === 'delete' ? beforeDeletion(logged.json) : undefined;
}

/** Whether the last known version comes from a dump that may already hold this write. */
function isTooNew(logged: LoggedRequest, state: ClusterState): boolean {
  const { request, before } = logged;
  if (before?.dumpedAt === undefined) return false;
  const written = Number((logged.stored() ?? parseObject(logged.json))?.metadata?.resourceVersion);
  const dumped = Number(objectOf(before)?.metadata?.resourceVersion);
  if (!written || !dumped) return request.time < before.dumpedAt;
  return written < dumped || (written === dumped && !changedNothing(logged, state));
}

/** A write that stores nothing answers with the old version, whose managers all wrote earlier. */
function changedNothing({ request, resource, home, before }: LoggedRequest, state: ClusterState): boolean {
  const times = parseObject(request.responseJson())?.metadata?.managedFields?.map(({ time }) => parseTime(time ?? ''));
  if (request.dryRun || times?.every((time) => time + SECOND <= request.receivedAt)) return true;
  // Or the log has already gone past the dump, which then cannot hold this write.
  const isPast = ([, entry]: [string, Entry]) =>
    Number(objectOf(entry)?.metadata?.resourceVersion) > (before?.dumpVersion ?? Number.POSITIVE_INFINITY);
  return [...state.entries(resource, home)].some(isPast);
}

/** A delete often answers with the object, which differs from the old one only by the marks of deletion. */
function beforeDeletion(json: string | undefined): KubeObject | undefined {
  const object = parseObject(json);
  if (!object?.metadata) return undefined;
  const { deletionTimestamp: _at, deletionGracePeriodSeconds: _grace, ...metadata } = object.metadata;
  return { ...object, metadata };
}

function scaleOf({ metadata, spec, status }: KubeObject & Pick<Scale, 'spec' | 'status'>): Scale {
  const { name, namespace, uid, resourceVersion, creationTimestamp } = metadata ?? {};
  return {
    kind: 'Scale',
    apiVersion: 'autoscaling/v1',
    metadata: { name, namespace, uid, resourceVersion, creationTimestamp },
    spec: spec?.replicas ? { replicas: spec.replicas } : {},
    status: { replicas: status?.replicas ?? 0 },
  };
}
