import { InputError } from '../input-error.ts';
import { isEmpty, isObject } from '../json.ts';
import { parseQuantity } from '../quantity.ts';

export type ResourceList = Record<string, string>;

/** Rounds each quantity up to a thousandth and spells it canonically. A bad one is left for validation to refuse. */
export function roundQuantities(...lists: (ResourceList | undefined)[]): void {
  for (const list of lists) {
    for (const name in list) {
      try {
        list[name] = String(parseQuantity(list[name] ?? 0).roundUp());
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
  }
}

/** The lists as one, the first value of each name winning. Undefined when there is nothing in them. */
export function firstOfEach(...lists: (ResourceList | undefined)[]): ResourceList | undefined {
  const entries = lists.flatMap((list) => Object.entries(list ?? {}));
  const first = entries.filter(([name], index) => entries.findIndex(([other]) => other === name) === index);
  return first.length > 0 ? Object.fromEntries(first) : undefined;
}

/** Plain fields whose zero value the server's Go types cannot tell from absent. */
const OMITTED_WHEN_ZERO = new Set(
  `annotations host hostIPC hostNetwork hostPID hostPort hostname initialDelaySeconds labels limits nodeName
  nodeSelector overhead priorityClassName requests serviceAccount serviceAccountName stdin stdinOnce subPath
  subdomain tty workingDir`.split(/\s+/),
);

/** Fields whose keys are the user's own. */
const FREE_FORM =
  /^(annotations|data|labels|managedFields|matchLabels|nodeSelector|options|parameters|volumeAttributes)$/;

/** Removes what decoding loses: nulls (but an unset time is written as one), empty lists and the zeros above. */
export function dropZeros(value: unknown): void {
  if (Array.isArray(value)) value.forEach(dropZeros);
  if (!isObject(value)) return;
  for (const field in value) {
    const inner = value[field];
    if (typeof inner === 'object' && inner && !FREE_FORM.test(field)) dropZeros(inner);
    if (isLost(field, inner)) delete value[field];
  }
}

function isLost(field: string, value: unknown): boolean {
  if (value === null) return !/Time(stamp)?$/.test(field);
  if (Array.isArray(value)) return value.length === 0;
  return OMITTED_WHEN_ZERO.has(field) && (!value || isEmpty(value));
}
