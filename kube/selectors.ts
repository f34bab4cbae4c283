import type { LabelSelector, LabelSelectorRequirement } from 'kubernetes-types/meta/v1.js';
import { InputError } from './input-error.ts';
import { getOwn } from './json.ts';
import { valueAt } from './paths.ts';
import type { KubeObject } from './types.ts';

type Labels = Readonly<Record<string, string>>;

/** As on the server, an empty selector matches everything and an absent one matches nothing. */
export function matchesSelector(selector: LabelSelector | null | undefined, labels: Labels | undefined): boolean {
  if (!selector) return false;
  for (const key in selector.matchLabels) if (getOwn(labels, key) !== selector.matchLabels[key]) return false;
  return selector.matchExpressions?.every((requirement) => meets(requirement, labels)) ?? true;
}

function meets({ key, operator, values }: LabelSelectorRequirement, labels: Labels | undefined): boolean {
  const value = getOwn(labels, key);
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  switch (operator) {
    case 'In':
      return values?.includes(value) ?? false;
    case 'NotIn':
      return !values?.includes(value);
    case 'Gt':
      return integer(value) > integer(values?.[0]);
    case 'Lt':
      return integer(value) < integer(values?.[0]);
    default:
      return operator === 'Exists';
  }
}

const integer = (text = '') => (/^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN);

const OPERATORS: Labels = { '=': 'In', '==': 'In', in: 'In', '!=': 'NotIn', notin: 'NotIn', '>': 'Gt', '<': 'Lt' };

/** `!key`, or `key` followed by nothing, by `=value` and the like, or by `in (a,b)`; then a comma or the end. */
const REQUIREMENT =
  /\s*(?:!\s*([\w./-]+)|([\w./-]+)(?:\s*(==|=|!=|>|<)(?:\s*([\w.-]+))?|\s+(in|notin)\s*\(([\w.,\s-]*)\))?)\s*(?:,(?!$)|$)/y;

/**
 * Reads a selector as `kubectl -l` takes it: `app=web,tier in (a,b),!canary`.
 * @throws {InputError} when it is not one.
 */
export function parseLabelSelector(text: string): LabelSelector {
  const source = text.trim();
  const matchExpressions: LabelSelectorRequirement[] = [];
  for (REQUIREMENT.lastIndex = 0; REQUIREMENT.lastIndex < source.length; ) {
    const column = REQUIREMENT.lastIndex + 1;
    const match = REQUIREMENT.exec(source);
    if (!match) throw new InputError(`The label selector has no valid requirement at column ${column}.`);
    const [, absentKey, key = '', sign, value = '', word, list] = match;
    const operator = getOwn(OPERATORS, sign ?? word ?? '');
    if (operator) matchExpressions.push({ key, operator, values: list?.split(',').map((v) => v.trim()) ?? [value] });
    else matchExpressions.push(absentKey ? { key: absentKey, operator: 'DoesNotExist' } : { key, operator: 'Exists' });
  }
  return { matchExpressions };
}

/** Selectable fields that are not named for their path, or whose zero value is not the empty string. */
const SPECIAL_FIELDS: ReadonlyMap<string, { path?: string; zero?: string }> = new Map([
  ['spec.host', { path: 'spec.nodeName' }],
  ['spec.hostNetwork', { zero: 'false' }],
  ['spec.unschedulable', { zero: 'false' }],
  ['status.replicas', { zero: '0' }],
  ['status.successful', { path: 'status.succeeded', zero: '0' }],
]);

/** Whether an object meets a field selector such as `status.phase!=Running,spec.nodeName=a`. */
export function matchesFieldSelector(text: string, object: KubeObject): boolean {
  return (text.match(/(?:\\.|[^,])+/g) ?? []).every((term) => {
    const [, field = '', sign, wanted = ''] = /^([^!=]*)(!=|==|=)(.*)$/.exec(term) ?? [];
    if (!sign) return false;
    const { path = field, zero = '' } = SPECIAL_FIELDS.get(field) ?? {};
    const value = valueAt(object, path.split('.'));
    return (String(value ?? zero) === wanted.replace(/\\(.)/g, '$1')) === (sign !== '!=');
  });
}
