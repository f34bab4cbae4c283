import type { Container, PodSecurityContext } from '../../kube/pod.ts';
import type { Subject } from './check.ts';

type Named = { readonly name: string };

export const plural = (noun: string, items: readonly unknown[]) => (items.length === 1 ? noun : `${noun}s`);

export const uses = (subjects: readonly unknown[]) => (subjects.length === 1 ? 'uses' : 'use');

export const quoted = (values: readonly string[]) => `"${values.join('", "')}"`;

export const sortedSet = (values: readonly string[]) => [...new Set(values)].sort();

/** `container "a"`, or `containers "a", "b"`. */
export const named = (noun: string, items: readonly Named[]) =>
  `${plural(noun, items)} ${quoted(items.map(({ name }) => name))}`;

/** The containers that hold a forbidden value, with those values in order. Undefined when there is none. */
export function offenders(
  containers: readonly Container[],
  forbiddenIn: (container: Container) => string[] | undefined,
) {
  const guilty = containers.filter((container) => forbiddenIn(container)?.length);
  if (guilty.length === 0) return undefined;
  return { guilty, values: sortedSet(guilty.flatMap((container) => forbiddenIn(container) ?? [])) };
}

/** For a field that both the pod and its containers have: who sets it badly (`pod and container "a"`), and to what. */
export function setters<T>(
  { spec, containers }: Subject,
  read: (context: PodSecurityContext) => T | undefined,
  isBad: (value: T) => boolean,
): { who: string; values: T[] } | undefined {
  const values: T[] = [];
  const setsBadly = ({ securityContext }: { securityContext?: PodSecurityContext }) => {
    const value = securityContext && read(securityContext);
    return value !== undefined && value !== null && isBad(value) && values.push(value) > 0;
  };
  const who = setsBadly(spec) ? ['pod'] : [];
  const guilty = containers.filter(setsBadly);
  if (guilty.length > 0) who.push(named('container', guilty));
  return who.length > 0 ? { who: who.join(' and '), values } : undefined;
}
