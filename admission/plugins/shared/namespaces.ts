import type { Namespace } from 'kubernetes-types/core/v1.js';
import type { Target } from '../../../kube/types.ts';
import { ifKnown } from '../../missing-evidence.ts';
import type { Attributes, Context, Denial } from '../../plugin.ts';
import { failure, notFound } from './refusals.ts';

/** The key in `context.scratch` under which NamespaceAutoProvision leaves a namespace that only the scenario has. */
export const PROVISIONED = 'provisioned-namespace';

export const NAMESPACE_NOT_FOUND = /^namespaces "[^"]*" not found$/;

export function isNamespace({ group, resource }: Target): boolean {
  return resource === 'namespaces' && group === '';
}

/** The request's namespace. Undefined: it does not exist. */
export function namespaceOf(request: Attributes, context: Context): Namespace | undefined {
  return (
    (context.peek(PROVISIONED) as Namespace | undefined) ?? context.cluster.get('namespaces', '', request.namespace)
  );
}

/** Where no input shows the namespace, the real server's answer tells whether it exists. */
export function hasNamespace(request: Attributes, context: Context): boolean {
  const known = ifKnown(() => namespaceOf(request, context) !== undefined);
  return known ?? !NAMESPACE_NOT_FOUND.test(request.recordedRefusal?.message ?? '');
}

export function namespaceNotFound({ namespace }: Attributes): Denial {
  return notFound('namespaces', namespace, 'the namespace does not exist');
}

/** What the plugins that read a namespace's annotations answer when nothing has checked that it exists. */
export function namespaceUnreadable({ namespace }: Attributes): Denial {
  return failure(`Internal error occurred: namespace ${namespace} does not exist`, 'the namespace does not exist');
}
