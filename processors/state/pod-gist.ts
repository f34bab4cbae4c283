import { isFinished, type Pod } from '../../kube/pod.ts';
import { rememberingFrozen } from '../../kube/remember.ts';
import { type Entry, objectOf, parseObject } from './entry.ts';
import { outlineOf } from './object-text.ts';

const finished = rememberingFrozen((pod: Pod): Pod => Object.freeze({ ...pod, status: { phase: 'Succeeded' } }));

/** Whether the latest of a pod's waiting status patches ends its run. */
const isPatchedToEnd = ({ patches }: Entry): boolean => isFinished(parseObject<Pod>(patches?.at(-1)));

/** As much of a pod as a quota charges for. Where it can, it gives a likeness and leaves the entry as text. */
export function gistOf(entry: Entry): Pod | undefined {
  const isPlain = !entry.patches || isPatchedToEnd(entry);
  const likeness = isPlain && entry.json !== undefined ? outlineOf(entry.json)?.likeness : undefined;
  if (!likeness) return objectOf<Pod>(entry);
  return entry.patches ? finished(likeness) : likeness;
}

/** Leaves the entry as text, which the state holds far more cheaply. */
export const podOf = (entry: Entry): Pod | undefined => objectOf<Pod>({ ...entry });

export function hasFinished(entry: Entry): boolean {
  const { json, patches } = entry;
  if (json === undefined) return isFinished(podOf(entry));
  if (patches) return isPatchedToEnd(entry) || isFinished(podOf(entry));
  return /"phase":"(Succeeded|Failed)"/.test(json) && isFinished(podOf(entry));
}
