import type { ResourceQuota } from 'kubernetes-types/core/v1.js';
import type { Pod } from '../../kube/pod.ts';
import { parseQuantity, Quantity } from '../../kube/quantity.ts';
import type { ResourceId } from '../../kube/types.ts';
import { forbidden } from '../denials.ts';
import { memoized } from '../matching/memoized.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Denial } from '../plugin.ts';
import { isChargedTo, isCountOf, type Scopes } from './charge.ts';
import { type Demand, increase } from './demand.ts';
import { unspecified } from './pod-charge.ts';
import { isInScope, type ScopeSelector, selectorsOf } from './scopes.ts';
import type { Usage } from './usage.ts';
import type { LimitedResource } from './validation.ts';

export const USAGE_UNKNOWN = new MissingEvidence(
  'what was in use when the log starts is unknown, so a quota might have been full; pass a dump with --state',
);

const THIS_OR_EARLIER = new MissingEvidence(
  'a quota has no room for this, unless it refused an earlier request whose verdict is unknown; pass a dump with --state',
);

/** A quota's part that bears on one resource. */
export interface Limit {
  readonly quota: ResourceQuota;
  readonly name: string;
  /** In order of name. */
  readonly hard: ReadonlyMap<string, Quantity>;
  readonly selectors: readonly ScopeSelector[];
  isIn(scopes: Scopes): boolean;
}

const limitsOf = memoized((_quota: ResourceQuota) => new Map<ResourceId, Limit>());

export function limitOf(quota: ResourceQuota, resource: ResourceId): Limit {
  const byResource = limitsOf(quota);
  let limit = byResource.get(resource);
  if (!limit) {
    const entries = Object.entries(quota.spec?.hard ?? {}).filter(([name]) => isChargedTo(resource, name));
    const hard = new Map(
      entries.sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, text]) => [name, parseQuantity(text)]),
    );
    const selectors = selectorsOf(quota);
    const isIn = (scopes: Scopes) => selectors.every((selector) => isInScope(resource, scopes, selector));
    limit = { quota, name: quota.metadata?.name ?? '', hard, selectors, isIn };
    byResource.set(resource, limit);
  }
  return limit;
}

/** Whether the limit needs more of an object than that it exists. */
export const needsBody = ({ hard, selectors }: Limit, resource: ResourceId): boolean =>
  selectors.length > 0 || [...hard.keys()].some((name) => !isCountOf(resource, name));

export function checkSpecified(request: Attributes, { name, hard }: Limit, pod: Pod): Denial | undefined {
  const missing = unspecified(pod, [...hard.keys()]).map(([resource, containers]) => ({
    rule: name,
    summary: `quota ${name}: must specify ${resource}`,
    detail: `${resource} for: ${containers.join(',')}`,
  }));
  if (missing.length === 0) return undefined;
  return forbidden(
    request,
    `failed quota: ${name}: must specify ${missing.map(({ detail }) => detail).join('; ')}`,
    missing,
  );
}

/** It gives no answer where objects that no input shows, or earlier verdicts that are unknown, could turn it. */
export function checkRoom(
  request: Attributes,
  limit: Limit,
  { charge, previous }: Demand,
  usage: Usage,
  all: readonly Limit[],
): Denial | MissingEvidence | undefined {
  const asked = increase(charge, previous && limit.isIn(previous.scopes) ? previous : undefined);
  const exceeded: { resource: string; requested: Quantity; used: Quantity; limited: Quantity }[] = [];
  let [isSure, isSurelyOver] = [true, false];
  for (const [resource, limited] of limit.hard) {
    const requested = asked.get(resource);
    if (!requested) continue;
    const { nanos, doubted, isComplete } = usage.used(resource, limit.isIn);
    isSure &&= isComplete;
    isSurelyOver ||= nanos - doubted + requested.nanos > limited.nanos;
    // The server spells it after whichever object its controller happened to add first.
    const used = new Quantity(nanos, requested.format === 'BinarySI' ? 'BinarySI' : 'DecimalSI');
    if (nanos + requested.nanos > limited.nanos) exceeded.push({ resource, requested, used, limited });
  }
  if (exceeded.length === 0) return isSure ? undefined : USAGE_UNKNOWN;
  const [entries, isScoped] = [
    all.flatMap(({ hard }) => [...hard.keys()]),
    all.some(({ selectors }) => selectors.length > 0),
  ];
  if (!isSurelyOver && !usage.isRefusedEitherWay(charge, entries, isScoped)) return THIS_OR_EARLIER;
  const parts = (['requested', 'used', 'limited'] as const).map(
    (part) => `${part}: ${exceeded.map((it) => `${it.resource}=${it[part]}`).join(',')}`,
  );
  const reasons = exceeded.map(({ resource, requested, used, limited }) => ({
    rule: limit.name,
    summary: `quota ${limit.name}: ${resource}`,
    detail: `needs ${requested}, with ${used} of ${limited} in use`,
  }));
  return forbidden(request, `exceeded quota: ${limit.name}, ${parts.join(', ')}`, reasons);
}

/** What `limitedResources` names may be used only where a quota covers it. */
export function checkCovered(
  request: Attributes,
  resource: ResourceId,
  { charge }: Demand,
  all: readonly Limit[],
  limited: readonly LimitedResource[],
): Denial | undefined {
  const texts = limited.flatMap((entry) => (entry.resource === resource ? entry.matchContains : []));
  const isCovered = (name: string) => all.some((limit) => limit.hard.has(name) && limit.isIn(charge.scopes));
  const bare = [...increase(charge).keys()].filter(
    (name) => texts.some((text) => name.includes(text)) && !isCovered(name),
  );
  if (bare.length > 0) return forbidden(request, `insufficient quota to consume: ${bare.sort().join(',')}`);

  const holds = (selector: ScopeSelector) => isInScope(resource, charge.scopes, selector);
  const covered = all.flatMap(({ selectors }) => selectors.filter(holds)).map(({ scopeName }) => scopeName);
  const uncovered = limited
    .flatMap(({ matchScopes }) => matchScopes)
    .filter((scope) => holds(scope) && !covered.includes(scope.scopeName));
  if (uncovered.length === 0) return undefined;
  const listed = uncovered.map(
    ({ scopeName, operator, values = [] }) => `{${scopeName} ${operator} [${values.join(' ')}]}`,
  );
  return { code: 500, message: `insufficient quota to match these scopes: [${listed.join(' ')}]` };
}

/** The quota that a refusal names. */
export const refuserIn = (denial: Denial | undefined): string | undefined =>
  /quota: ([^,:]+)/.exec(denial?.message ?? '')?.[1];
