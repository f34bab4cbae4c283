import { useLayoutEffect, useState } from 'preact/hooks';

/** A value outside any component. Those that `use` it are drawn again when it is set. */
export function cell<T>(initial: T) {
  let value = initial;
  const listeners = new Set<(value: T) => void>();
  return {
    get: () => value,
    set(next: T): void {
      value = next;
      for (const listener of listeners) listener(next);
    },
    use(): T {
      const [, redraw] = useState(value);
      useLayoutEffect(() => {
        listeners.add(redraw);
        return () => void listeners.delete(redraw);
      }, []);
      return value;
    },
  };
}
