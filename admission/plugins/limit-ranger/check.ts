import type { KubeObject } from '../../../kube/types.ts';
import { type Field, rootOf } from '../../field.ts';

/** For one resource, each of these must be at most the next. */
const ASCENDING = ['min', 'defaultRequest', 'default', 'max'];

/** Refuses a LimitRange that the API server would not store. */
export function checkLimitRange(manifest: KubeObject): void {
  const types = new Set<string>();
  for (const item of rootOf(manifest, 'spec').get('spec').only('limits').get('limits').items()) {
    item.only('type', 'maxLimitRequestRatio', ...ASCENDING);
    // A type with a domain is someone's own, which admission ignores.
    if (item.get('type').string().includes('/')) continue;
    const type = item.get('type').oneOf('Container', 'Pod', 'PersistentVolumeClaim');
    if (types.has(type)) item.get('type').fail(`repeats ${type}`);
    types.add(type);

    for (const key of type === 'Pod' ? ['default', 'defaultRequest'] : []) {
      if (item.get(key).entries().length) item.get(key).fail('may not be set for the type Pod');
    }
    const nextLower = new Map<string, Field>();
    for (const [resource, field] of ASCENDING.flatMap((key) => item.get(key).entries())) {
      const lower = nextLower.get(resource);
      if (field.quantity().nanos < (lower?.quantity().nanos ?? 0n)) lower?.fail(`must not exceed ${field.path}`);
      nextLower.set(resource, field);
    }
    for (const [, ratio] of item.get('maxLimitRequestRatio').entries()) {
      if (ratio.quantity().toNumber() < 1) ratio.fail('must be at least 1');
    }
  }
}
