import { containersOf, type Pod } from '../../kube/pod.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Plugin } from '../plugin.ts';
import { on } from './shared/requests.ts';
import { isExtendedResource } from './shared/resource-lists.ts';
import { isSameTaint } from './shared/tolerations.ts';

/** Lets a pod onto the nodes that are tainted with the name of an extended resource that it requests. */
export const extendedResourceToleration: Plugin = {
  name: 'ExtendedResourceToleration',
  onByDefault: false,
  reads: [],
  create: () => ({
    handles: on('pods', 'CREATE', 'UPDATE'),
    mutate(request) {
      const spec = ifKnown(() => request.object<Pod>().spec);
      if (!spec) return;
      const requested = containersOf(spec).flatMap(({ resources }) => Object.keys(resources?.requests ?? {}));
      for (const key of requested.filter(isExtendedResource).sort()) {
        const toleration = { key, operator: 'Exists', effect: 'NoSchedule' };
        spec.tolerations ??= [];
        if (!spec.tolerations.some((own) => isSameTaint(own, toleration))) spec.tolerations.push(toleration);
      }
    },
  }),
};
