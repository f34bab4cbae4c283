import { ifKnown } from '../../admission/missing-evidence.ts';
import type { Cluster } from '../../admission/plugin.ts';
import type { KubeObject, ResourceId } from '../../kube/types.ts';

/** One object that was asked for. Null: known not to exist. Undefined: no input shows it. */
export interface Read {
  readonly resource: ResourceId;
  readonly namespace: string;
  readonly name?: string;
  readonly object: KubeObject | null | undefined;
}

/** A cluster that tells what plugins look up in it. */
export class WatchedCluster implements Cluster {
  readonly real: Cluster;
  readonly #cluster: Cluster;
  readonly #onRead: (read: Read, from: Cluster) => void;

  constructor(cluster: Cluster, onRead: (read: Read, from: Cluster) => void) {
    this.#cluster = cluster;
    this.#onRead = onRead;
    this.real = cluster.real === cluster ? this : new WatchedCluster(cluster.real, onRead);
  }

  get<T>(resource: ResourceId, namespace: string, name: string): T | undefined {
    const object = ifKnown(() => this.#cluster.get(resource, namespace, name) ?? null);
    this.#onRead({ resource, namespace, name, object }, this.#cluster);
    return this.#cluster.get<T>(resource, namespace, name);
  }

  list<T>(resource: ResourceId, namespace: string, which?: 'seen'): readonly T[] {
    const objects = ifKnown(() => this.#cluster.list(resource, namespace, which));
    if (!objects?.length) this.#onRead({ resource, namespace, object: objects && null }, this.#cluster);
    for (const object of objects ?? [])
      this.#onRead({ resource, namespace, name: object.metadata?.name, object }, this.#cluster);
    return this.#cluster.list<T>(resource, namespace, which);
  }

  isRemoved(resource: ResourceId, namespace: string, name: string): boolean {
    return this.#cluster.isRemoved(resource, namespace, name);
  }

  isProposed(object: KubeObject): boolean {
    return this.#cluster.isProposed(object);
  }

  isAltered(resource: ResourceId, namespace: string): boolean {
    return this.#cluster.isAltered(resource, namespace);
  }
}
