import { isFinished, type Pod } from '../../kube/pod.ts';
import { parseTime, SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { DumpedObject } from '../../store/inputs.ts';
import type { Change, ClusterState } from './cluster-state.ts';
import { objectOf, parseObject } from './entry.ts';
import { mayHaveFinished } from './object-text.ts';

/** A moment at which a dumped object has something to say. */
export interface DumpEvent {
  readonly time: Micros;
  /** At its birth it fills a gap in the log. When the dump was taken, it replaces what is older. */
  readonly kind: 'birth' | 'refresh';
  readonly object: DumpedObject;
}

/** Places the dumped objects on the log's time line. Owners come before what they own. */
export function dumpEvents(dump: readonly DumpedObject[], logStart: Micros): DumpEvent[] {
  // Timestamps in objects are cut to the second. Waiting that second out lets the log's own create come first.
  const after = (time: Micros): Micros => (time <= logStart ? 0 : time + SECOND);
  const depth = ({ object }: DumpEvent) => ['replicasets.apps', 'jobs.batch', 'pods'].indexOf(object.resource);
  const events = dump.flatMap((object): DumpEvent[] => {
    const birth: DumpEvent = { time: after(object.createdAt), kind: 'birth', object };
    if (object.isElder) return [birth];
    const refresh: DumpEvent = { time: after(object.dumpedAt), kind: 'refresh', object };
    const running = refresh.time > 0 && whileRunning(object);
    return running && running.until > logStart
      ? [
          { ...birth, object: running.object },
          { ...refresh, time: after(running.until) },
        ]
      : [birth, refresh];
  });
  const order = ({ kind, object }: DumpEvent) => (kind === 'birth' ? object.dumpedAt : Number.MAX_SAFE_INTEGER);
  return events.sort((a, b) => a.time - b.time || order(a) - order(b) || depth(a) - depth(b));
}

/** A pod that the dump shows finished took quota until it did. */
function whileRunning(object: DumpedObject): { object: DumpedObject; until: Micros } | undefined {
  const pod = object.resource === 'pods' && mayHaveFinished(object.json) ? parseObject<Pod>(object.json) : undefined;
  const ends =
    pod?.status?.containerStatuses?.map(({ state }) => parseTime(state?.terminated?.finishedAt ?? '') || 0) ?? [];
  if (!pod || !isFinished(pod) || ends.length === 0) return undefined;
  const running = { ...pod, metadata: { ...pod.metadata, resourceVersion: undefined }, status: { phase: 'Running' } };
  return { object: { ...object, json: JSON.stringify(running) }, until: Math.max(...ends) };
}

export function applyDumpEvent({ kind, object }: DumpEvent, state: ClusterState): Change | undefined {
  const { resource, namespace, name, json, dumpedAt, version } = object;
  const known = state.entry(resource, namespace, name);
  if (known?.json === json || (kind === 'refresh' && !known)) return undefined;
  const metadata = kind === 'birth' && known?.json ? {} : objectOf(known)?.metadata;
  if (metadata && (kind === 'birth' || !(Number(metadata.resourceVersion ?? 0) < version))) return undefined;
  return state.set(object, { json, dumpedAt, dumpVersion: object.newestVersion, author: known?.author });
}
