import type { Namespace } from 'kubernetes-types/core/v1.js';
import type { Plugin } from '../plugin.ts';
import { hasNamespace, isNamespace, PROVISIONED } from './shared/namespaces.ts';

/** Creates the namespace of a new object if it is missing. A dry run creates nothing. */
export const namespaceAutoProvision: Plugin = {
  name: 'NamespaceAutoProvision',
  onByDefault: false,
  reads: ['namespaces'],
  create: () => ({
    // It sees every request in the namespace, to tell the later plugins of one that it made before.
    handles: (target, _cluster, namespace) => namespace !== '' && !isNamespace(target),
    mutate(request, context) {
      const name = request.namespace;
      const memory = context.memory('namespace', () => ({ isProvisioned: false }));
      const provisions = request.operation === 'CREATE' && !request.dryRun;
      if (!provisions && !memory.isProvisioned) return;
      memory.isProvisioned = !hasNamespace(request, context);
      if (!memory.isProvisioned) return;
      const namespace: Namespace = {
        apiVersion: 'v1',
        kind: 'Namespace',
        metadata: { name, labels: { 'kubernetes.io/metadata.name': name } },
        status: { phase: 'Active' },
      };
      context.scratch.set(PROVISIONED, namespace);
    },
  }),
};
