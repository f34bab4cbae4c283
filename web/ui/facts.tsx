import type { ComponentChildren } from 'preact';

/** Named values in a row. Those without a value are left out. */
export function Facts({ facts, isLarge }: { facts: Record<string, ComponentChildren>; isLarge?: boolean }) {
  return (
    <dl class={isLarge ? 'facts large' : 'facts'}>
      {Object.entries(facts).map(
        ([name, value]) =>
          Boolean(value) && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
