import { SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import { type Space, sectionOf } from '../state/cluster-state.ts';
import type { Author } from '../state/entry.ts';
import type { Conformance } from './conformance.ts';

export interface Conduct extends Conformance {
  readonly workload: string;
  readonly author?: string;
  readonly debug?: true;
  readonly exempt?: { readonly exemption: string; readonly by: Author };
}

/** The id is empty when the log does not show the pod being made. */
export type Life = [pod: string, id: string, from: Micros, to?: Micros];

export interface Run {
  readonly conduct: Conduct;
  readonly life: Life;
}

export interface Running {
  readonly pod: Run;
  /** Set while only annotations show what it is. */
  readonly isUnseen: boolean;
  /** Its ephemeral containers, by name. */
  debug?: Map<string, Run>;
}

/** How soon after its creation a binding or a dump is taken to name a pod that the log left without a name. */
const NAMED_WITHIN = 3 * SECOND;

/** By the key that the state has them under. */
export const runningIn = (space: Space) => sectionOf(space, 'running', () => new Map<string, Running>());

/** The stand-in keys, `generateName/identity`, of pods made a moment ago. */
const namelessIn = (space: Space) => sectionOf(space, 'nameless', () => new Map<string, Micros>());

export const isStandIn = (key: string): boolean => key.includes('/');

export const prefixOf = (key: string): string => key.replace(/\/.*/, '');

export function noteNameless(space: Space, standIn: string, now: Micros): void {
  const nameless = namelessIn(space).set(standIn, now);
  for (const [key, time] of nameless) {
    if (now - time <= NAMED_WITHIN) return;
    nameless.delete(key);
  }
}

export function rename(space: Space, key: string, name: string): Running | undefined {
  const running = runningIn(space);
  const known = running.get(key);
  namelessIn(space).delete(key);
  if (!known) return undefined;
  running.delete(key);
  running.set(name, known);
  known.pod.life[0] = name;
  return known;
}

/** Gives a name that is new to the pod just made that it fits, which would otherwise count twice and never end. */
export function nameLatest(space: Space, name: string, now: Micros): Running | undefined {
  for (const [key, time] of namelessIn(space)) {
    if (now - time <= NAMED_WITHIN && name.startsWith(prefixOf(key))) return rename(space, key, name);
  }
  return undefined;
}

/** The pod that a dump has shown just before the log makes it, as timestamps in objects are cut to the second. */
export function shownEarly(space: Space, key: string, now: Micros, logStart: Micros): string | undefined {
  const running = runningIn(space);
  const isEarly = (name: string) => {
    const [, id, from = 0] = running.get(name)?.pod.life ?? [];
    return id === '' && now - from < 2 * SECOND;
  };
  if (!isStandIn(key)) return isEarly(key) ? key : undefined;
  // Later on, a dump's pods wait for the log's own create.
  const names = now - logStart < 2 * SECOND ? [...running.keys()] : [];
  return names.find((name) => name.startsWith(prefixOf(key)) && isEarly(name));
}
