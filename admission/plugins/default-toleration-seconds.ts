import type { Pod } from '../../kube/pod.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Plugin } from '../plugin.ts';
import { on } from './shared/requests.ts';

const TAINTS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];
const EFFECT = 'NoExecute';

/** Lets a pod stay five minutes on a node that is not ready or unreachable, unless the pod says otherwise. */
export const defaultTolerationSeconds: Plugin = {
  name: 'DefaultTolerationSeconds',
  onByDefault: true,
  reads: [],
  create: () => ({
    handles: on('pods', 'CREATE', 'UPDATE'),
    mutate(request) {
      const spec = ifKnown(() => request.object<Pod>().spec);
      if (!spec) return;
      spec.tolerations ??= [];
      for (const key of TAINTS) {
        if (spec.tolerations.some((own) => (own.key || key) === key && (own.effect || EFFECT) === EFFECT)) continue;
        spec.tolerations.push({ key, operator: 'Exists', effect: EFFECT, tolerationSeconds: 300 });
      }
    },
  }),
};
