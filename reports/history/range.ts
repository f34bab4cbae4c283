import { SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import type { Place } from './types.ts';

/** The end of what has not ended. */
export const OPEN: Micros = Number.POSITIVE_INFINITY;

/** `to` is excluded. */
export interface Range {
  readonly from: Micros;
  readonly to: Micros;
}

export const overlaps = (a: Range, b: Range): boolean => a.from < b.to && b.from < a.to;

export const secondsBetween = (from: Micros, to: Micros): number => Math.max(0, Math.round((to - from) / SECOND));

export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const byPlace = (a: Place, b: Place): number =>
  compareText(a.cluster, b.cluster) || compareText(a.namespace, b.namespace);

export const placeKey = ({ cluster, namespace }: Place): string => `${cluster}\n${namespace}`;

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
