import { MissingState } from '../../admission/missing-evidence.ts';
import type { Cluster } from '../../admission/plugin.ts';
import type { KubeObject, ResourceId } from '../../kube/types.ts';
import type { ClusterState, Table } from './cluster-state.ts';
import { objectOf } from './entry.ts';

const NONE: readonly never[] = [];
const lists = new WeakMap<Table, { version: number; objects: readonly KubeObject[]; isWhole: boolean }>();

export const byName = (a: KubeObject, b: KubeObject): number =>
  (a.metadata?.name ?? '') < (b.metadata?.name ?? '') ? -1 : 1;

/** The cluster as it really was, for plugins to read. */
export class RealCluster implements Cluster {
  readonly real = this;
  readonly #state: ClusterState;

  constructor(state: ClusterState) {
    this.#state = state;
  }

  get<T>(resource: ResourceId, namespace: string, name: string): T | undefined {
    const entry = this.#state.entry(resource, namespace, name);
    if (entry) return objectOf<T>(entry) ?? lacksBody(resource);
    if (this.#state.isAbsent(resource, namespace, name)) return undefined;
    throw new MissingState(`one of the ${resource} is older than the log; pass a dump that has them with --state`);
  }

  list<T>(resource: ResourceId, namespace: string, which?: 'seen'): readonly T[] {
    const table = this.#state.table(resource, namespace);
    if (!table) return NONE;
    let list = lists.get(table);
    if (list?.version !== table.version) {
      const entries = [...this.#state.entries(resource, namespace)];
      const objects = entries.flatMap(([, entry]) => objectOf(entry) ?? []).sort(byName);
      list = { version: table.version, objects, isWhole: objects.length === entries.length };
      lists.set(table, list);
    }
    return list.isWhole || which ? (list.objects as readonly T[]) : lacksBody(resource);
  }

  isProposed(): boolean {
    return false;
  }

  isRemoved(): boolean {
    return false;
  }

  isAltered(): boolean {
    return false;
  }
}

function lacksBody(resource: ResourceId): never {
  throw new MissingState(
    `no input shows the contents of one of the ${resource}; pass --state, or log them with bodies`,
  );
}
