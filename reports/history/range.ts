import { compareNames } from '../../kube/names.ts';
import { SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import { placeKey } from '../collections.ts';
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

export const byPlace = (a: Place, b: Place): number =>
  compareNames(a.cluster, b.cluster) || compareNames(a.namespace, b.namespace);

export const keyOfPlace = ({ cluster, namespace }: Place): string => placeKey(cluster, namespace);
