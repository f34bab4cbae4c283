import type { Node } from 'kubernetes-types/core/v1.js';
import { ifKnown } from '../missing-evidence.ts';
import type { Plugin } from '../plugin.ts';
import { on } from './shared/requests.ts';

const NOT_READY = { key: 'node.kubernetes.io/not-ready', effect: 'NoSchedule' };

/** Taints a new node until it reports that it is ready. */
export const taintNodesByCondition: Plugin = {
  name: 'TaintNodesByCondition',
  onByDefault: true,
  reads: [],
  create: () => ({
    handles: on('nodes', 'CREATE'),
    mutate(request) {
      const node = ifKnown(() => request.object<Node>());
      const taints = node?.spec?.taints ?? [];
      if (!node || taints.some(({ key, effect }) => key === NOT_READY.key && effect === NOT_READY.effect)) return;
      node.spec = { ...node.spec, taints: [...taints, { ...NOT_READY }] };
    },
  }),
};
