import type { KubeObject } from './types.ts';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** Blanks a Secret's values in place, keeping its keys. Any other object is left as it is. */
export function blankSecret(object: KubeObject & { data?: object; stringData?: object }): void {
  if (object.kind !== 'Secret') return;
  for (const field of ['data', 'stringData'] as const) {
    if (object[field]) object[field] = Object.fromEntries(Object.keys(object[field]).map((key) => [key, '']));
  }
  // Deployment tools copy the whole manifest into an annotation.
  for (const [key, value] of Object.entries(object.metadata?.annotations ?? {})) {
    if (key === LAST_APPLIED || /"(data|stringData)"/.test(value)) delete object.metadata?.annotations?.[key];
  }
}
