import type { Micros, ResourceId } from '../../kube/types.ts';
import type { ObjectRef } from '../scenario/scenario.ts';
import { type Entry, entryOf } from './entry.ts';
import { Spaces } from './spaces.ts';

/** The objects of one resource in one namespace. Null marks one that is known to be deleted. */
export interface Table {
  readonly entries: Map<string, Entry | null>;
  /** Rises with every change, for caches. */
  version: number;
}

/**
 * All that replay knows of one namespace, or, under the empty name, of the cluster-scoped objects.
 * It is plain data throughout, so that a checkpoint can serialize it.
 */
export interface Space {
  readonly name: string;
  readonly tables: Map<ResourceId, Table>;
  readonly sections: Map<string, unknown>;
  /** When it last changed, which tells a checkpoint whether to copy it. */
  touchedAt: Micros;
}

/** One object's step from one version to the next. */
export interface Change extends ObjectRef {
  readonly before: Entry | undefined;
  readonly after: Entry | undefined;
  /** Set when a pod that was known by its `generateName` alone gets its name: what it was kept under until now. */
  readonly formerName?: string;
}

/** A module's own plain data in a space, made on first use. */
export function sectionOf<T>(space: Space, key: string, create: () => T): T {
  let section = space.sections.get(key) as T | undefined;
  if (section === undefined) {
    section = create();
    space.sections.set(key, section);
  }
  return section;
}

/** The real cluster at the moment being replayed. */
export class ClusterState {
  readonly spaces = new Spaces();
  now: Micros = 0;
  /** The resources that the dumps hold. Empty without a dump. */
  readonly dumped: ReadonlySet<ResourceId>;

  #watch: { home: string; reads: Set<ResourceId> } | undefined;

  constructor(dumped: ReadonlySet<ResourceId>) {
    this.dumped = dumped;
  }

  /** The space, for changing it. */
  touch(name: string): Space {
    let space = this.spaces.get(name);
    if (!space) {
      space = { name, tables: new Map(), sections: new Map(), touchedAt: this.now };
      this.spaces.set(name, space);
    }
    space.touchedAt = this.now;
    return space;
  }

  table(resource: ResourceId, namespace: string): Table | undefined {
    if (this.#watch && namespace !== this.#watch.home) this.#watch.reads.add(resource);
    return this.spaces.get(namespace)?.tables.get(resource);
  }

  /** Does some work, and returns the resources that it looked up outside one namespace. */
  readsBeyond(home: string, work: () => void): Set<ResourceId> {
    const reads = new Set<ResourceId>();
    this.#watch = { home, reads };
    work();
    this.#watch = undefined;
    // A write to its own Namespace counts as a change within it.
    reads.delete('namespaces');
    return reads;
  }

  entry(resource: ResourceId, namespace: string, name: string): Entry | undefined {
    return this.table(resource, namespace)?.entries.get(name) ?? undefined;
  }

  /** The live objects of a resource, by name. */
  *entries(resource: ResourceId, namespace: string): Generator<[string, Entry]> {
    for (const [name, entry] of this.table(resource, namespace)?.entries ?? []) if (entry) yield [name, entry];
  }

  /** Whether an object that has no entry is known not to exist. A dump without namespaces says nothing of them. */
  isAbsent(resource: ResourceId, namespace: string, name: string): boolean {
    if (resource === 'namespaces' ? this.dumped.has(resource) : this.dumped.size > 0) return true;
    return this.table(resource, namespace)?.entries.get(name) === null;
  }

  set({ resource, namespace, name }: ObjectRef, next: Entry | undefined): Change {
    const after = next && entryOf(next);
    const { tables } = this.touch(namespace);
    const table = tables.get(resource) ?? { entries: new Map(), version: 0 };
    if (table.version++ === 0) tables.set(resource, table);
    const before = table.entries.get(name) ?? undefined;
    if (after) table.entries.set(name, after);
    // Nothing asks whether a pod is gone, and a mark for each would grow with the log.
    else if (before?.workload || resource === 'pods') table.entries.delete(name);
    else table.entries.set(name, null);
    return { resource, namespace, name, before, after };
  }
}
