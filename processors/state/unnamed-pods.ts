import { parseTime, SECOND } from '../../kube/time.ts';
import type { Change, ClusterState } from './cluster-state.ts';
import { sectionOf } from './cluster-state.ts';
import { type Entry, objectOf } from './entry.ts';

// A log without responses does not show the name that the server made up for a pod. The pod is kept under a stand-in
// until a later request names a pod with its prefix that we have not met.

const SUFFIX_LENGTH = 5;
const LONGEST_PREFIX = 58;

const waitingIn = (state: ClusterState, namespace: string) =>
  sectionOf(state.touch(namespace), 'unnamed-pods', () => new Map<string, string[]>());

/** The key under which to keep an object that has only a `generateName`. No real name holds a slash. */
export const standInName = (generateName: string, identity: number): string => `${generateName}/${identity}`;

export function awaitName(state: ClusterState, namespace: string, standIn: string): void {
  const waiting = waitingIn(state, namespace);
  const prefix = standIn.slice(0, Math.min(standIn.indexOf('/'), LONGEST_PREFIX));
  waiting.set(prefix, [...(waiting.get(prefix) ?? []), standIn]);
}

/** A dump counts a pod made in the log's first second as there from the start. Its create then finds it by its prefix. */
export function dumpedName(state: ClusterState, namespace: string, generateName: string): string | undefined {
  const isJustMade = (entry: Entry) =>
    state.now - parseTime(objectOf(entry)?.metadata?.creationTimestamp ?? '') < SECOND;
  for (const [name, entry] of state.entries('pods', namespace)) {
    if (entry.dumpedAt !== undefined && name.startsWith(generateName.slice(0, LONGEST_PREFIX)) && isJustMade(entry))
      return name;
  }
  return undefined;
}

/**
 * Gives the name to the oldest pod that waits for one like it.
 * @param isNew Whether the pod is known to be just made. Then it may be one whose very prefix the log lacks.
 */
export function claimName(state: ClusterState, namespace: string, name: string, isNew: boolean): Change | undefined {
  if (state.entry('pods', namespace, name)) return undefined;
  const waiting = waitingIn(state, namespace);
  const own = name.slice(0, -SUFFIX_LENGTH);
  const prefix = isNew && !waiting.has(own) ? '' : own;
  const formerName = waiting.get(prefix)?.shift();
  if (waiting.get(prefix)?.length === 0) waiting.delete(prefix);
  if (formerName === undefined) return undefined;
  const { before } = state.set({ resource: 'pods', namespace, name: formerName }, undefined);
  return before && { ...state.set({ resource: 'pods', namespace, name }, before), before, formerName };
}
