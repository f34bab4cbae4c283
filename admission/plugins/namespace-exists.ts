import type { Plugin } from '../plugin.ts';
import { hasNamespace, isNamespace, NAMESPACE_NOT_FOUND, namespaceNotFound } from './shared/namespaces.ts';

/** Refuses writes in a missing namespace. Unlike NamespaceLifecycle, it lets a terminating one be filled. */
export const namespaceExists: Plugin = {
  name: 'NamespaceExists',
  onByDefault: false,
  reads: ['namespaces'],
  refusals: { validate: NAMESPACE_NOT_FOUND },
  create: () => ({
    handles: (target, _cluster, namespace) =>
      namespace !== '' && target.operation !== 'CONNECT' && !isNamespace(target),
    validate: (request, context) => (hasNamespace(request, context) ? undefined : namespaceNotFound(request)),
  }),
};
