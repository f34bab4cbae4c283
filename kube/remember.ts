/** Keeps a pure function's answers. Keys may come from a log, so all are forgotten when there are `limit` of them. */
export function remembering<Key, Value>(limit: number, compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= limit) known.clear();
      const kept = typeof key === 'string' ? (detach(key) as Key) : key;
      value = compute(kept);
      known.set(kept, value);
    }
    return value;
  };
}

/** How many texts of one length `rememberingLong` tells apart. */
const RIVALS = 8;

/** The same for long texts, which are far quicker to compare than to hash. */
export function rememberingLong<Value>(limit: number, compute: (text: string) => Value): (text: string) => Value {
  const rivalsOf = remembering(limit, (_length: number): { text: string; value: Value }[] => []);
  return (text) => {
    const rivals = rivalsOf(text.length);
    for (const rival of rivals) if (rival.text === text) return rival.value;
    const kept = detach(text);
    const value = compute(kept);
    if (rivals.unshift({ text: kept, value }) > RIVALS) rivals.pop();
    return value;
  };
}

/** A copy of a text that can be kept. A slice of 13 characters or more would keep all that it was cut from alive. */
export const detach = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));

/** The one copy of a name, which maps then know at a glance. */
export const sharedName = remembering(10_000, (name: string) => name);

/** Keeps the answer for a frozen object, which marks one that many requests share. Any other is met only once. */
export function rememberingFrozen<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      if (Object.isFrozen(key)) known.set(key, value);
    }
    return value;
  };
}
