/** The items by key, both in the order met. `Map.groupBy` needs Node 21. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const sum = <T>(items: readonly T[], countOf: (item: T) => number): number =>
  items.reduce((total, item) => total + countOf(item), 0);

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** A key for one namespace of one cluster. */
export const placeKey = (cluster: string, namespace: string): string => `${cluster}\0${namespace}`;
