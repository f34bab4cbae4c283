import type { Micros, ResourceId } from '../../kube/types.ts';

/**
 * A namespace's findings rest on its own state, and on what its next pods look up elsewhere, such as classes, policies
 * and params. This tells whose findings a change to those outdates.
 */
export class Dependencies {
  readonly #changedAt = new Map<ResourceId, Micros>();
  /** By namespace. Most have none. */
  readonly #reads = new Map<string, ReadonlySet<ResourceId>>();

  noteChange(resource: ResourceId, time: Micros): void {
    this.#changedAt.set(resource, time);
  }

  noteReads(namespace: string, resources: ReadonlySet<ResourceId>): void {
    if (resources.size > 0) this.#reads.set(namespace, resources);
    else this.#reads.delete(namespace);
  }

  /** Undoing a change is a change too. */
  rewind(time: Micros): void {
    for (const [resource, at] of this.#changedAt) if (at > time) this.#changedAt.set(resource, time);
  }

  /** The namespaces that read something which has changed at or after this time. */
  outdatedSince(time: Micros): string[] {
    const changed = [...this.#changedAt].flatMap(([resource, at]) => (at >= time ? [resource] : []));
    return [...this.#reads].flatMap(([name, reads]) => (changed.some((resource) => reads.has(resource)) ? [name] : []));
  }
}
