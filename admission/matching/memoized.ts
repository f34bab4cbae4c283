import type { Target } from '../../kube/types.ts';
import type { Cluster } from '../plugin.ts';

/** Computes once for each object or list. A cluster hands out the same one until it changes. */
export function memoized<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const values = new WeakMap<K, V>();
  return (key) => {
    const value = values.get(key);
    if (value !== undefined) return value;
    const computed = compute(key);
    values.set(key, computed);
    return computed;
  };
}

/** Computes once for each kind of request. Pass the interned target, not the request. */
export function byTarget<V>(compute: (target: Target, hasNamespace: boolean, cluster: Cluster) => V) {
  const [namespaced, clusterScoped] = [new WeakMap<Target, V>(), new WeakMap<Target, V>()];
  return (target: Target, cluster: Cluster, namespace: string): V => {
    const values = namespace ? namespaced : clusterScoped;
    const known = values.get(target);
    if (known !== undefined) return known;
    const value = compute(target, namespace !== '', cluster);
    values.set(target, value);
    return value;
  };
}
