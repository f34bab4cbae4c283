import type { ObjectMeta } from 'kubernetes-types/meta/v1.js';
import { isFinished, type Pod } from '../../kube/pod.ts';
import { formatTime, SECOND } from '../../kube/time.ts';
import type { KubeObject, Micros } from '../../kube/types.ts';

/** Whether an object that is marked for deletion has nothing left to wait for. */
export function isGone(metadata: ObjectMeta | undefined): boolean {
  return !metadata?.finalizers?.length && !metadata?.deletionGracePeriodSeconds;
}

/**
 * What a delete leaves of an object when the response does not show it: nothing, or the object terminating.
 * A pod that is bound and unfinished waits for its kubelet, and any object waits for its finalizers.
 */
export function afterDeletion(object: KubeObject, time: Micros, gracePeriodSeconds?: number): KubeObject | undefined {
  const pod = object.kind === 'Pod' ? (object as Pod) : undefined;
  const waits = pod?.spec?.nodeName && !isFinished(pod);
  const asked = gracePeriodSeconds ?? object.metadata?.deletionGracePeriodSeconds;
  const deletionGracePeriodSeconds = waits ? (asked ?? pod.spec.terminationGracePeriodSeconds ?? 30) : 0;
  const deletionTimestamp = `${formatTime(time + deletionGracePeriodSeconds * SECOND).slice(0, 19)}Z`;
  const metadata = { deletionTimestamp, ...object.metadata, deletionGracePeriodSeconds };
  if (object.kind === 'Namespace') return { ...object, metadata, status: { phase: 'Terminating' } } as KubeObject;
  return isGone(metadata) ? undefined : { ...object, metadata };
}
