import { resourceOf } from '../../kube/resources.ts';
import { rootOf } from '../field.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Plugin } from '../plugin.ts';
import { isNamespace, NAMESPACE_NOT_FOUND, namespaceNotFound, namespaceOf } from './shared/namespaces.ts';
import { forbiddenFor, refuse } from './shared/refusals.ts';

const IMMORTAL = new Set(['default', 'kube-system', 'kube-public']);
const FORBIDDEN = forbiddenFor(/this namespace may not be deleted$/, /unable to create new content in namespace /);
const REFUSAL = new RegExp(`${NAMESPACE_NOT_FOUND.source}|${FORBIDDEN.source}`);

/** Keeps writes out of missing namespaces and new objects out of terminating ones, and protects the system's own. */
export const namespaceLifecycle: Plugin = {
  name: 'NamespaceLifecycle',
  onByDefault: true,
  reads: ['namespaces'],
  refusals: { mutate: REFUSAL },
  create: () => ({
    handles(target, _cluster, namespace) {
      const { operation, resource } = target;
      if (isNamespace(target)) return operation === 'DELETE' && IMMORTAL.has(namespace);
      // An access review must not reveal whether a namespace exists.
      if (namespace === '' || resource === 'localsubjectaccessreviews') return false;
      return operation === 'CREATE' || operation === 'UPDATE';
    },
    mutate(request, context) {
      if (isNamespace(request)) return refuse(request, 'this namespace may not be deleted');
      const lookUp = () => namespaceOf(request, context) ?? null;
      const namespace = REFUSAL.test(request.recordedRefusal?.message ?? '') ? lookUp() : ifKnown(lookUp);
      if (namespace === undefined) {
        context.assume('A namespace that no input shows is active, unless the server said otherwise.');
        return;
      }
      if (!namespace) return namespaceNotFound(request);
      if (request.operation !== 'CREATE' || namespace.status?.phase !== 'Terminating') return;
      const cause = `unable to create new content in namespace ${request.namespace} because it is being terminated`;
      return refuse(request, cause, 'the namespace is being terminated');
    },
  }),
  check(manifest) {
    if (resourceOf(manifest) === 'namespaces') rootOf(manifest, 'spec', 'status');
  },
};
