import { ifKnown } from '../../admission/missing-evidence.ts';
import type { Cluster } from '../../admission/plugin.ts';
import { remembering } from '../../kube/remember.ts';
import type { KubeObject, ResourceId } from '../../kube/types.ts';
import { matchesPattern, type ObjectRef, type Scenario } from '../scenario/scenario.ts';
import { byName } from './real-cluster.ts';

export const ENFORCE_LABEL = 'pod-security.kubernetes.io/enforce';
export const VERSION_LABEL = 'pod-security.kubernetes.io/enforce-version';

/** What a scenario does to one resource in one namespace. Null removes an object. */
interface Overlay {
  readonly objects: Map<string, KubeObject | null>;
  cached?: { base: readonly KubeObject[]; merged: readonly KubeObject[] };
}

/** The real cluster with a scenario laid over it. */
export class ProposedCluster implements Cluster {
  readonly real: Cluster;
  /** Those of which the scenario adds, changes or removes an object anywhere. */
  readonly resources: readonly ResourceId[];
  readonly #scenario: Scenario;
  readonly #pinnedVersion: (namespace: string) => string | undefined;
  /** By resource, then by namespace. Those for a pattern of namespaces are under `*`. */
  readonly #changes = new Map<ResourceId, Map<string, (ObjectRef & { object?: KubeObject })[]>>();
  readonly #overlays = new Map<ResourceId, Map<string, Overlay | undefined>>();
  readonly #namespaces = new Map<string, { base: unknown; merged: KubeObject }>();
  readonly #proposed = new WeakSet<KubeObject>();

  /** @param pinnedVersion The policy version that the log shows for a namespace whose labels it does not. */
  constructor(real: Cluster, scenario: Scenario, pinnedVersion: (namespace: string) => string | undefined) {
    this.real = real;
    this.#scenario = scenario;
    this.#pinnedVersion = pinnedVersion;
    for (const change of [...scenario.remove, ...scenario.manifests]) {
      const byNamespace = this.#changes.get(change.resource) ?? new Map();
      const key = change.namespace.includes('*') ? '*' : change.namespace;
      if (!byNamespace.has(key)) this.#changes.set(change.resource, byNamespace.set(key, []));
      byNamespace.get(key).push(change);
    }
    this.resources = [...this.#changes.keys()];
  }

  get<T>(resource: ResourceId, namespace: string, name: string): T | undefined {
    const laid = this.#overlay(resource, namespace)?.objects.get(name);
    if (laid === null) return undefined;
    if (resource === 'namespaces' && (laid || this.setsLevel(name)))
      return this.#namespace(name, laid) as T | undefined;
    return (laid as T | undefined) ?? this.real.get(resource, namespace, name);
  }

  list<T>(resource: ResourceId, namespace: string, which?: 'seen'): readonly T[] {
    const base = this.real.list(resource, namespace, which);
    const overlay = this.#overlay(resource, namespace);
    if (!overlay) return base as readonly T[];
    if (overlay.cached?.base !== base) {
      const kept = base.filter((object) => !overlay.objects.has(object.metadata?.name ?? ''));
      const laid = [...overlay.objects.keys()].flatMap((name) => this.get<KubeObject>(resource, namespace, name) ?? []);
      overlay.cached = { base, merged: [...kept, ...laid].sort(byName) };
    }
    return overlay.cached.merged as readonly T[];
  }

  isProposed(object: KubeObject): boolean {
    return this.#proposed.has(object);
  }

  isRemoved(resource: ResourceId, namespace: string, name: string): boolean {
    return this.#overlay(resource, namespace)?.objects.get(name) === null;
  }

  isAltered(resource: ResourceId, namespace: string): boolean {
    if (resource === 'namespaces' && namespace) return this.#overlay(resource, '')?.objects.has(namespace) ?? false;
    return this.#overlay(resource, namespace) !== undefined;
  }

  /** The scenario's own manifest of a Namespace. */
  manifestOf(namespace: string): KubeObject | undefined {
    return this.#overlay('namespaces', '')?.objects.get(namespace) ?? undefined;
  }

  /** Whether `podSecurity` covers this namespace. */
  readonly setsLevel = remembering(
    10_000,
    (namespace: string): boolean =>
      this.#scenario.podSecurity?.namespaces.some((pattern) => matchesPattern(pattern, namespace)) ?? false,
  );

  #overlay(resource: ResourceId, namespace: string): Overlay | undefined {
    const changes = this.#changes.get(resource);
    if (!changes) return undefined;
    const overlays = this.#overlays.get(resource) ?? new Map<string, Overlay | undefined>();
    if (!overlays.has(namespace)) {
      const patterned = changes.get('*')?.filter((change) => matchesPattern(change.namespace, namespace)) ?? [];
      const objects = new Map<string, KubeObject | null>();
      for (const { name, object } of [...patterned, ...(changes.get(namespace) ?? [])]) {
        objects.set(name, null);
        if (!object) continue;
        const placed = namespace ? { ...object, metadata: { ...object.metadata, namespace } } : object;
        objects.set(name, placed);
        this.#proposed.add(placed);
      }
      this.#overlays.set(resource, overlays.set(namespace, objects.size > 0 ? { objects } : undefined));
    }
    return overlays.get(namespace);
  }

  /** A Namespace is merged, not replaced. One that no input shows is taken to have only the scenario's labels. */
  #namespace(name: string, manifest: KubeObject | undefined): KubeObject | undefined {
    const real = ifKnown(() => this.real.get('namespaces', '', name) ?? null);
    if (real === null && !manifest) return undefined;
    const pinned = real ? undefined : this.#pinnedVersion(name);
    const known = this.#namespaces.get(name);
    if (known && known.base === (real ?? pinned)) return known.merged;

    const { enforce, version = pinned } = (this.setsLevel(name) && this.#scenario.podSecurity) || {};
    const labels = {
      'kubernetes.io/metadata.name': name,
      ...real?.metadata?.labels,
      ...(enforce && { [ENFORCE_LABEL]: enforce }),
      ...(version && { [VERSION_LABEL]: version }),
      ...manifest?.metadata?.labels,
    };
    const annotations = manifest?.metadata?.annotations && {
      annotations: { ...real?.metadata?.annotations, ...manifest.metadata.annotations },
    };
    const base = real ?? { apiVersion: 'v1', kind: 'Namespace', status: { phase: 'Active' } };
    const merged = { ...base, metadata: { ...real?.metadata, name, labels, ...annotations } };
    this.#namespaces.set(name, { base: real ?? pinned, merged });
    this.#proposed.add(merged);
    return merged;
  }
}
