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

/** Works out each text's value once. Large clusters are mostly copies of a few namespaces, and so are their results. */
export function memoised<T>(work: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      value = work(text);
      known.set(text, value);
    }
    return value;
  };
}
