import type { Secret } from 'kubernetes-types/core/v1.js';
import type { KubeObject } from '../../kube/types.ts';
import { Unknown } from '../cel/index.ts';
import { MissingEvidence } from '../missing-evidence.ts';

/**
 * An object of which only these members are known. To an expression any other is CEL's unknown, which the rest of it
 * may not need; listing the members throws `missing`.
 */
export function onlyKnown<T extends object>(known: T, missing: MissingEvidence): T {
  const isKnown = (key: string | symbol) => typeof key === 'symbol' || key in known;
  const refuse = (): never => {
    throw missing;
  };
  return new Proxy(known, {
    get: (_, key) => (isKnown(key) ? Reflect.get(known, key) : new Unknown(missing)),
    getOwnPropertyDescriptor: (_, key) => (isKnown(key) ? Reflect.getOwnPropertyDescriptor(known, key) : refuse()),
    ownKeys: refuse,
  });
}

const SECRET_VALUE = new MissingEvidence(
  "A policy reads a Secret's values, which are never kept. Try it on the cluster with validationActions: [Audit].",
);

const HIDDEN = new Unknown(SECRET_VALUE, true);

/** For an expression: a Secret keeps its keys, but its values are unknown. Others pass as they are. */
export function guardSecret(object: KubeObject | null): KubeObject | null {
  if (object?.kind !== 'Secret') return object;
  const { data, stringData, ...secret } = object as Secret;
  const hidden = Object.keys({ ...data, ...stringData }).map((key) => [key, HIDDEN]);
  return { ...secret, ...(hidden.length > 0 && { data: Object.fromEntries(hidden) }) };
}
