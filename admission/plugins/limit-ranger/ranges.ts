import type { LimitRange, LimitRangeItem } from 'kubernetes-types/core/v1.js';
import { compareNames } from '../../../kube/names.ts';
import { parseQuantity, type Quantity } from '../../../kube/quantity.ts';
import { memoized } from '../../matching/memoized.ts';

const BOUND_KINDS = ['min', 'max', 'maxLimitRequestRatio'] as const;

export interface Bound {
  readonly kind: (typeof BOUND_KINDS)[number];
  /** What it applies to: `Container`, `Pod` or `PersistentVolumeClaim`. */
  readonly type: string;
  readonly resource: string;
  readonly amount: Quantity;
}

type Defaults = readonly (readonly [resource: string, amount: string])[];

/** A LimitRange, parsed once for all the requests that it judges. */
export interface Range {
  readonly name: string;
  /** The bounds of each item that has any, in the order that the server checks them. */
  readonly items: readonly { readonly type: string; readonly bounds: readonly Bound[] }[];
  /** Sorted by resource. */
  readonly defaults: { readonly requests: Defaults; readonly limits: Defaults };
}

export const rangesOf = memoized((list: readonly LimitRange[]): readonly Range[] => list.map(parseRange));

function parseRange({ metadata, spec }: LimitRange): Range {
  const items = spec?.limits ?? [];
  const forContainers = items.find(({ type }) => type === 'Container');
  const sorted = (list = {}): Defaults => Object.entries<string>(list).sort(([a], [b]) => compareNames(a, b));
  return {
    name: metadata?.name ?? '',
    items: items.map((item) => ({ type: item.type, bounds: boundsOf(item) })).filter(({ bounds }) => bounds.length),
    defaults: { requests: sorted(forContainers?.defaultRequest), limits: sorted(forContainers?.default) },
  };
}

function boundsOf(item: LimitRangeItem): Bound[] {
  return BOUND_KINDS.flatMap((kind) =>
    Object.entries(item[kind] ?? {}).map(([resource, text]) => ({
      kind,
      type: item.type,
      resource,
      amount: parseQuantity(text),
    })),
  );
}
