import type { Toleration } from 'kubernetes-types/core/v1.js';
import type { Field } from '../../field.ts';

/** The same key, operator, value and effect, whatever the `tolerationSeconds`. */
export function isSameTaint(a: Toleration, b: Toleration): boolean {
  return (['key', 'operator', 'value', 'effect'] as const).every((field) => (a[field] || '') === (b[field] || ''));
}

function isIdentical(a: Toleration, b: Toleration): boolean {
  return isSameTaint(a, b) && (a.tolerationSeconds ?? null) === (b.tolerationSeconds ?? null);
}

/** Whether `wide` tolerates everything that `narrow` does. */
export function covers(wide: Toleration, narrow: Toleration): boolean {
  if (isIdentical(wide, narrow)) return true;
  if (wide.key ? wide.key !== narrow.key : narrow.key && wide.operator !== 'Exists') return false;
  if (wide.effect && wide.effect !== narrow.effect) return false;
  const seconds = ({ tolerationSeconds }: Toleration) => tolerationSeconds ?? Number.POSITIVE_INFINITY;
  if (wide.effect === 'NoExecute' && seconds(narrow) > seconds(wide)) return false;
  if (wide.operator === 'Exists') return true;
  // The server does not take an absent operator for Equal on the narrow side.
  return (
    (wide.operator || 'Equal') === 'Equal' && narrow.operator === 'Equal' && (narrow.value || '') === (wide.value || '')
  );
}

/** Both lists in order, without the tolerations that another one covers. */
export function mergeTolerations(own: readonly Toleration[] | undefined, added: readonly Toleration[]): Toleration[] {
  const all = [...(own ?? []), ...added];
  const merged: Toleration[] = [];
  for (const [index, toleration] of all.entries()) {
    const isRedundant =
      merged.some((earlier) => covers(earlier, toleration)) ||
      all.slice(index + 1).some((later) => !isIdentical(later, toleration) && covers(later, toleration));
    if (!isRedundant) merged.push({ ...toleration });
  }
  return merged;
}

export function readTolerations(list: Field): Toleration[] {
  return list.items().map((item) => {
    item.only('key', 'operator', 'value', 'effect', 'tolerationSeconds');
    const key = item.get('key').optional()?.string();
    const value = item.get('value').optional()?.string();
    const operator = item.get('operator').optional()?.oneOf('Equal', 'Exists', 'Lt', 'Gt', '');
    const effect = item.get('effect').optional()?.oneOf('NoSchedule', 'PreferNoSchedule', 'NoExecute', '');
    const seconds = item.get('tolerationSeconds').optional()?.integer();
    if (!key && operator !== 'Exists') item.get('operator').fail('must be Exists when there is no key');
    if (value && operator === 'Exists') item.get('value').fail('must be empty when the operator is Exists');
    if (seconds !== undefined && effect !== 'NoExecute') {
      item.get('effect').fail('must be NoExecute when tolerationSeconds is set');
    }
    return item.value as Toleration;
  });
}
