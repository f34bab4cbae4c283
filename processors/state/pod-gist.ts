import { isFinished, type Pod } from '../../kube/pod.ts';
import { type Entry, objectOf, parseObject, peek } from './entry.ts';
import { beforeStatus, mayHaveFinished, outlineOf } from './object-text.ts';

/** Whether the latest of a pod's waiting status patches ends its run. */
const isPatchedToEnd = ({ patches }: Entry): boolean => isFinished(parseObject<Pod>(patches?.at(-1)));

/** As much of a pod as a quota charges for. Where it can, it gives a likeness and leaves the entry as text. */
export function gistOf(entry: Entry): Pod | undefined {
  const { json, patches } = entry;
  const text =
    json && patches ? isPatchedToEnd(entry) && `${beforeStatus(json)},"status":{"phase":"Succeeded"}}` : json;
  return (text && outlineOf(text)?.likeness) || objectOf<Pod>(entry);
}

export function hasFinished(entry: Entry): boolean {
  const { json, patches } = entry;
  if (json !== undefined && isPatchedToEnd(entry)) return true;
  return (json === undefined || patches !== undefined || mayHaveFinished(json)) && isFinished(peek<Pod>(entry));
}
