import type { ResourceQuota, ScopedResourceSelectorRequirement } from 'kubernetes-types/core/v1.js';
import { getOwn } from '../../kube/json.ts';
import type { ResourceId } from '../../kube/types.ts';
import { meterOf, type Scopes } from './charge.ts';

export type ScopeSelector = ScopedResourceSelectorRequirement;

/** The scopes that have a value to select by. For the others the operator is always Exists. */
export const VALUED_SCOPES = ['PriorityClass', 'VolumeAttributesClass'];

export function selectorsOf({ spec }: ResourceQuota): ScopeSelector[] {
  const plain = (spec?.scopes ?? []).map((scopeName) => ({ scopeName, operator: 'Exists' }));
  return [...plain, ...(spec?.scopeSelector?.matchExpressions ?? [])];
}

export function isInScope(
  resource: ResourceId,
  scopes: Scopes,
  { scopeName, operator, values = [] }: ScopeSelector,
): boolean {
  if (!meterOf(resource)?.scopeNames.includes(scopeName)) return false;
  const own = getOwn(scopes, scopeName);
  if (operator === 'In') return own?.some((value) => values.includes(value)) ?? false;
  if (operator === 'NotIn') return own?.some((value) => !values.includes(value)) ?? true;
  return (own === undefined) === (operator === 'DoesNotExist');
}
