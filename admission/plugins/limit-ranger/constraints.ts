import type { PersistentVolumeClaim } from 'kubernetes-types/core/v1.js';
import type { PodSpec } from '../../../kube/pod.ts';
import type { Quantity } from '../../../kube/quantity.ts';
import type { Reason } from '../../plugin.ts';
import { amountOf, podTotals } from '../shared/resource-lists.ts';
import type { Bound, Range } from './ranges.ts';

/** A broken bound. Its `detail` is the server's sentence. */
export interface Violation extends Reason {
  readonly detail: string;
}

export function podViolations(range: Range, spec: PodSpec): Violation[] {
  const violations: Violation[] = [];
  const check = (bound: Bound, request: Quantity | undefined, limit: Quantity | undefined) => {
    const problem = PROBLEMS[bound.kind](bound.amount, request, limit);
    if (problem) violations.push(violation(range, bound, problem));
  };
  for (const { type, bounds } of range.items) {
    if (type === 'Container') {
      for (const { resources } of (spec.containers ?? []).concat(spec.initContainers ?? [])) {
        for (const bound of bounds) {
          check(bound, amountOf(resources?.requests, bound.resource), amountOf(resources?.limits, bound.resource));
        }
      }
    } else if (type === 'Pod') {
      const requests = podTotals(spec, 'requests');
      const limits = podTotals(spec, 'limits');
      for (const bound of bounds) check(bound, requests.get(bound.resource), limits.get(bound.resource));
    }
  }
  return violations;
}

/** A claim is read only if some bound concerns it, and only its request counts. */
export function claimViolations(range: Range, claim: () => PersistentVolumeClaim): Violation[] {
  const bounds = range.items.find(({ type }) => type === 'PersistentVolumeClaim')?.bounds ?? [];
  return bounds.flatMap((bound) => {
    if (bound.kind === 'maxLimitRequestRatio') return [];
    const request = amountOf(claim().spec?.resources?.requests, bound.resource);
    const problem = request ? beyond(bound.amount, bound.kind === 'min' ? -1 : 1, 'request', request) : NO_REQUEST;
    return problem ? [violation(range, bound, problem)] : [];
  });
}

const NO_REQUEST = '.  No request is specified';

/** For each kind of bound, the end of the server's sentence if it is broken. */
const PROBLEMS: Record<Bound['kind'], (bound: Quantity, request?: Quantity, limit?: Quantity) => string | undefined> = {
  min: (min, request, limit) =>
    request ? (beyond(min, -1, 'request', request) ?? beyond(min, -1, 'limit', limit)) : NO_REQUEST,
  max: (max, request, limit) =>
    limit ? (beyond(max, 1, 'limit', limit) ?? beyond(max, 1, 'request', request)) : '.  No limit is specified',
  maxLimitRequestRatio(max, request, limit) {
    if (!request || request.isZero()) return ', but no request is specified or request is 0';
    if (!limit || limit.isZero()) return ', but no limit is specified or limit is 0';
    // In doubles, as on the server, whose rounding decides a ratio at the very edge.
    const ratio = Number(limit.milliValue()) / Number(request.milliValue());
    return ratio * 1000 > Number(max.milliValue()) ? `, but provided ratio is ${sixDecimals(ratio)}` : undefined;
  },
};

function beyond(bound: Quantity, direction: -1 | 1, word: string, amount: Quantity | undefined): string | undefined {
  return amount?.compare(bound) === direction ? `, but ${word} is ${amount}` : undefined;
}

/** Go's `%f`, which rounds an exact half to the even digit where `toFixed` rounds up: 257/128 is 2.007812. */
function sixDecimals(value: number): string {
  return (value * 128) % 4 === 1 ? value.toFixed(7).slice(0, -1) : value.toFixed(6);
}

function violation({ name }: Range, { kind, type, resource, amount }: Bound, problem: string): Violation {
  const what =
    kind === 'maxLimitRequestRatio' ? `${resource} max limit to request ratio` : `${kind}imum ${resource} usage`;
  const summary = `${what} per ${type} is ${amount}`;
  return { summary, detail: summary + problem, rule: name };
}
