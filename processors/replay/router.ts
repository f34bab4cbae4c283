import { intern } from '../../ingest/targets.ts';
import { Outcome } from '../../ingest/types.ts';
import { remembering } from '../../kube/remember.ts';
import { resourceId } from '../../kube/resources.ts';
import type { ResourceId, Target } from '../../kube/types.ts';
import type { Space } from '../state/cluster-state.ts';
import { resizedIn } from '../usage/resizes.ts';
import { type Needs, trackerOf } from './needs.ts';
import type { Row } from './timeline.ts';
import type { Trial } from './trial.ts';

/** Which of how many workers. */
export interface Share {
  readonly index: number;
  readonly count: number;
}

/** The worker that judges a namespace's requests. Cluster-scoped ones count as the namespace with the empty name. */
export function shardOf(namespace: string, count: number): number {
  let hash = 0x811c9dc5;
  for (let n = 0; n < namespace.length; n++) hash = Math.imul(hash ^ namespace.charCodeAt(n), 0x01000193);
  return ((hash ^ (hash >>> 15)) >>> 0) % count;
}

/** Whether every worker keeps an object, whoever judges the requests for it. */
export const isShared = (resource: ResourceId, namespace: string, needs: Needs): boolean =>
  namespace === '' || resource === 'namespaces' || needs.params.includes(resource);

interface Route {
  readonly resource: ResourceId;
  readonly isTracked: boolean;
  /** Set when nothing but a quota could care. */
  readonly isForQuota: boolean;
  /** For a status write: the requests that would show its result to a policy, as their old object. */
  readonly showsIn: readonly Target[];
}

/** Decides, from a block's index alone, which lines one worker must read. */
export class Router {
  readonly #share: Share & { keepsHistory?: boolean };
  readonly #trials: readonly Trial[];
  readonly #needs: Needs;
  readonly #tracks: (target: Target) => boolean;
  readonly #owned = new Map<string, boolean>();

  constructor(share: Share & { keepsHistory?: boolean }, trials: readonly Trial[], needs: Needs) {
    this.#share = share;
    this.#trials = trials;
    this.#needs = needs;
    this.#tracks = trackerOf(trials, needs, share.keepsHistory ?? false);
  }

  readonly owns = (namespace: string): boolean => {
    let isOwn = this.#owned.get(namespace);
    if (isOwn === undefined) {
      isOwn = shardOf(namespace, this.#share.count) === this.#share.index;
      this.#owned.set(namespace, isOwn);
    }
    return isOwn;
  };

  isShared(resource: ResourceId, namespace: string): boolean {
    return isShared(resource, namespace, this.#needs);
  }

  readonly mayWant = (namespace: string, target: Target): boolean => {
    if (this.owns(namespace)) return true;
    const { resource, isTracked } = this.#route(target);
    return isTracked && this.isShared(resource, namespace);
  };

  /** What is read whatever the state: every request that was not simply allowed, and writes to what the state keeps. */
  readonly isAlwaysRead = (row: Row): boolean => row.outcome !== Outcome.allowed || this.changesState(row);

  changesState({ isNoise, target }: Row): boolean {
    if (isNoise) return false;
    const { isTracked, isForQuota } = this.#route(target);
    return isTracked && !isForQuota;
  }

  /** What is read besides, as the policies and quotas of this moment require. `space` is absent for another worker's. */
  isRead(row: Row, space: Space | undefined): boolean {
    const { target, isNoise } = row;
    if (!isNoise && this.#route(target).isForQuota) return space?.tables.has('resourcequotas') ?? false;
    if (!this.#needs.everyResource) return false;
    return (target.resource === 'pods' && Boolean(resizedIn(space)?.size)) || this.#concernsSome(row, space);
  }

  #concernsSome({ target, namespace, isNoise }: Row, space: Space | undefined): boolean {
    const { showsIn } = this.#route(target);
    return this.#trials.some(
      (trial) =>
        (space && trial.concerns(target, namespace, isNoise)) ||
        showsIn.some((shown) => trial.isWatched(shown, namespace)),
    );
  }

  readonly #route = remembering(50_000, (target: Target): Route => {
    const operations = target.subresource === 'status' ? (['UPDATE', 'DELETE'] as const) : [];
    const showsIn = operations.map((operation) => intern(operation, { ...target, subresource: '' }).target);
    const isForQuota = target.subresource === 'binding' && !this.#needs.everyResource && !this.#share.keepsHistory;
    return { isForQuota, resource: resourceId(target), isTracked: this.#tracks(target), showsIn };
  });
}
