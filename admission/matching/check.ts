import type { Field } from '../field.ts';

// A misspelt rule or selector would match nothing, or everything, and pass for a result. So each is refused.

function checkSelector(selector: Field): void {
  selector.only('matchLabels', 'matchExpressions');
  for (const [, value] of selector.get('matchLabels').entries()) value.string();
  for (const requirement of selector.get('matchExpressions').items()) {
    requirement.only('key', 'operator', 'values').get('key').string();
    requirement.get('operator').oneOf('In', 'NotIn', 'Exists', 'DoesNotExist');
    for (const value of requirement.get('values').items()) value.string();
  }
}

export function nonEmpty(list: Field): Field[] {
  const items = list.items();
  return items.length > 0 ? items : list.fail('must not be empty');
}

function checkRule(rule: Field): void {
  rule.only('operations', 'apiGroups', 'apiVersions', 'resources', 'scope', 'resourceNames');
  for (const operation of nonEmpty(rule.get('operations')))
    operation.oneOf('CREATE', 'UPDATE', 'DELETE', 'CONNECT', '*');
  for (const list of ['apiGroups', 'apiVersions', 'resources'])
    for (const item of nonEmpty(rule.get(list))) item.string();
  for (const name of rule.get('resourceNames').items()) name.string();
  rule.get('scope').optional()?.oneOf('Cluster', 'Namespaced', '*');
}

export const SELECTING_FIELDS = ['namespaceSelector', 'objectSelector', 'matchPolicy'];

/** Checks the selectors of a webhook, policy or binding, and its lists of rules. */
export function checkCriteria(criteria: Field, ...ruleLists: string[]): void {
  checkSelector(criteria.get('namespaceSelector'));
  checkSelector(criteria.get('objectSelector'));
  criteria.get('matchPolicy').optional()?.oneOf('Exact', 'Equivalent');
  for (const list of ruleLists) criteria.get(list).items().forEach(checkRule);
}

export function checkParamRef(paramRef: Field): void {
  paramRef.only('name', 'namespace', 'selector', 'parameterNotFoundAction');
  checkSelector(paramRef.get('selector'));
  const given = ['name', 'selector'].filter((key) => paramRef.get(key).optional());
  if (given.length !== 1) paramRef.fail('must have either a name or a selector');
  paramRef.get('parameterNotFoundAction').optional()?.oneOf('Allow', 'Deny');
}
