import type { Secret } from 'kubernetes-types/core/v1.js';
import type { KubeObject } from '../../kube/types.ts';
import { MissingEvidence } from '../missing-evidence.ts';

/** An object of which only these members are known: asking about any other throws `missing`. */
export function onlyKnown<T extends object>(known: T, missing: MissingEvidence): T {
  const guard = (key: string | symbol) => {
    if (typeof key === 'string' && !(key in known)) throw missing;
    return key;
  };
  return new Proxy(known, {
    get: (_, key) => Reflect.get(known, guard(key)),
    has: (_, key) => Reflect.has(known, guard(key)),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(known, guard(key)),
    ownKeys() {
      throw missing;
    },
  });
}

const SECRET_VALUE = new MissingEvidence(
  "A policy reads a Secret's values, which are never kept. Try it on the cluster with validationActions: [Audit].",
);

const HIDDEN: PropertyDescriptor = {
  enumerable: true,
  get() {
    throw SECRET_VALUE;
  },
};

/** For an expression: a Secret keeps its keys, but reading a value throws MissingEvidence. Others pass as they are. */
export function guardSecret(object: KubeObject | null): KubeObject | null {
  if (object?.kind !== 'Secret') return object;
  const { data, stringData, ...secret } = object as Secret;
  const hidden = Object.keys({ ...data, ...stringData }).map((key) => [key, HIDDEN]);
  return { ...secret, ...(hidden.length > 0 && { data: Object.defineProperties({}, Object.fromEntries(hidden)) }) };
}
