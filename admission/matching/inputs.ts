import type { Namespace } from 'kubernetes-types/core/v1.js';
import type { KubeObject } from '../../kube/types.ts';
import type { Inputs } from '../cel/index.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import { isNamespace } from '../plugins/shared/namespaces.ts';
import { authorize } from '../rbac.ts';
import { namespaceOf } from './matcher.ts';
import { memoized } from './memoized.ts';
import type { View } from './view.ts';
import { guardSecret, onlyKnown } from './withheld.ts';

/** Reads a value when it is first asked for. That it is missing is remembered too. */
function lazy<T>(read: () => T): () => T {
  let value: T | MissingEvidence | undefined;
  return () => {
    try {
      if (value === undefined) value = read();
    } catch (thrown) {
      if (!(thrown instanceof MissingEvidence)) throw thrown;
      value = thrown;
    }
    if (value instanceof MissingEvidence) throw value;
    return value;
  };
}

/** The server hands expressions a Namespace without its type, its owners or its managed fields. */
const trimmed = memoized(({ metadata, spec = {}, status = {} }: Namespace) => {
  const { managedFields: _fields, ownerReferences: _owners, ...kept } = metadata ?? {};
  return { metadata: kept, spec, status };
});

function bodyOf(view: View, part: 'object' | 'oldObject'): KubeObject | null {
  try {
    const [object, { lostMetadata, name, namespace }] = [guardSecret(view[part]()), view.request];
    return object && lostMetadata
      ? { ...object, metadata: onlyKnown({ ...(name && { name }), namespace }, lostMetadata) }
      : object;
  } catch (thrown) {
    if (thrown instanceof MissingEvidence) return view.outline(thrown);
    throw thrown;
  }
}

/** The variables of a policy's or webhook's expressions, but for `params`. Many policies can share them. */
export function inputsOf(view: View): Inputs {
  const { request, cluster } = view;
  return {
    object: lazy(() => bodyOf(view, 'object')),
    oldObject: lazy(() => bodyOf(view, 'oldObject')),
    request: lazy(() => view.admissionRequest()),
    params: () => null,
    namespaceObject: () =>
      request.namespace && !isNamespace(request) ? trimmed(namespaceOf(request, cluster) as Namespace) : null,
    authorizer: () => ({ user: request.user, request, authorize: (check) => authorize(cluster, check) }),
  };
}

export function withParams(inputs: Inputs, param: KubeObject | null): Inputs {
  return param ? { ...inputs, params: () => guardSecret(param) } : inputs;
}
