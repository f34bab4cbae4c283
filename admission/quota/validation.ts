import { misspelt } from '../../kube/spelling.ts';
import type { KubeObject } from '../../kube/types.ts';
import { Field } from '../field.ts';
import { CLAIMS } from './object-charges.ts';
import { PODS } from './pod-charge.ts';
import { type ScopeSelector, VALUED_SCOPES } from './scopes.ts';

const SCOPE_NAMES = [...PODS.scopeNames, ...CLAIMS.scopeNames];

/** The entries that a quota may have without a slash in their name, huge pages aside. */
const STANDARD_NAMES = [
  ...['cpu', 'memory', 'ephemeral-storage'].flatMap((name) => [name, `requests.${name}`, `limits.${name}`]),
  ...'pods services services.nodeports services.loadbalancers persistentvolumeclaims requests.storage'.split(' '),
  ...'configmaps secrets replicationcontrollers resourcequotas'.split(' '),
];

/** Refuses a quota that the server would, or one with an entry that nothing is ever charged to. */
export function checkQuota(manifest: KubeObject): void {
  const spec = new Field(manifest)
    .only('apiVersion', 'kind', 'metadata', 'spec', 'status')
    .get('spec')
    .only('hard', 'scopes', 'scopeSelector');
  for (const [name, field] of spec.get('hard').entries()) {
    field.quantity();
    const isValid = name.includes('/') || /^(requests\.)?hugepages-/.test(name) || STANDARD_NAMES.includes(name);
    if (!isValid) field.fail(`is an ${misspelt('quota resource', name, STANDARD_NAMES)}`);
  }
  for (const scope of spec.get('scopes').items()) scope.oneOf(...SCOPE_NAMES);
  spec.get('scopeSelector').only('matchExpressions').get('matchExpressions').items().forEach(readSelector);
}

function readSelector(field: Field): ScopeSelector {
  const scopeName = field
    .only('scopeName', 'operator', 'values')
    .get('scopeName')
    .oneOf(...SCOPE_NAMES);
  const operators = VALUED_SCOPES.includes(scopeName) ? ['In', 'NotIn', 'Exists', 'DoesNotExist'] : ['Exists'];
  const operator = field.get('operator').oneOf(...operators);
  const values = field
    .get('values')
    .items()
    .map((value) => value.string());
  if (operator.endsWith('In') !== values.length > 0)
    field.get('values').fail(`must ${values.length > 0 ? 'be empty' : 'not be empty'} with ${operator}`);
  return { scopeName, operator, values };
}

/** What may be used only where a quota covers it. */
export interface LimitedResource {
  readonly resource: string;
  readonly matchContains: readonly string[];
  readonly matchScopes: readonly ScopeSelector[];
}

export function readLimitedResources(configuration: unknown): LimitedResource[] {
  const entries = new Field(configuration)
    .only('apiVersion', 'kind', 'limitedResources')
    .get('limitedResources')
    .items();
  return entries.map((entry) => {
    entry.only('apiGroup', 'resource', 'matchContains', 'matchScopes');
    const group = entry.get('apiGroup').optional()?.string();
    return {
      resource: entry.get('resource').string() + (group ? `.${group}` : ''),
      matchContains: entry
        .get('matchContains')
        .items()
        .map((text) => text.string()),
      matchScopes: entry.get('matchScopes').items().map(readSelector),
    };
  });
}
