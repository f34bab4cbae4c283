import type { Binding } from 'kubernetes-types/core/v1.js';
import type { Pod } from '../../kube/pod.ts';
import { isEnabled } from '../feature-gates.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Plugin } from '../plugin.ts';
import { on } from './shared/requests.ts';

const LABELS = ['topology.kubernetes.io/zone', 'topology.kubernetes.io/region'];
const isPodCreate = on('pods', 'CREATE');
const isBinding = on('pods/binding', 'CREATE');

/** Copies a node's zone and region to the Binding that puts a pod there, or to a pod that is created there. */
export const podTopologyLabels: Plugin = {
  name: 'PodTopologyLabels',
  onByDefault: true,
  reads: ['nodes'],
  create(settings) {
    const isOn = isEnabled(settings, 'PodTopologyLabelsAdmission');
    return {
      handles: (target) => isOn && (isPodCreate(target) || isBinding(target)),
      mutate(request, context) {
        const object = ifKnown(() => request.object<Partial<Pod> & Partial<Pick<Binding, 'target'>>>());
        const nodeName = object?.target?.kind === 'Node' ? object.target.name : object?.spec?.nodeName;
        if (!object || !nodeName) return;
        const labels = ifKnown(() => context.cluster.get('nodes', '', nodeName)?.metadata?.labels ?? {});
        if (!labels) context.assume('Nodes that no input shows have no zone or region label for their pods.');
        for (const key of LABELS) {
          const value = labels?.[key];
          if (value === undefined) continue;
          object.metadata = { ...object.metadata, labels: { ...object.metadata?.labels, [key]: value } };
        }
      },
    };
  },
};
