import type { Pod } from '../../kube/pod.ts';
import type { Plugin } from '../plugin.ts';
import { forbiddenFor, refuseByName } from './shared/refusals.ts';
import { on } from './shared/requests.ts';

const HOSTNAME = 'kubernetes.io/hostname';

/** Allows required pod anti-affinity by host only. It checks every update too, so old pods can no longer be labelled. */
export const limitPodHardAntiAffinityTopology: Plugin = {
  name: 'LimitPodHardAntiAffinityTopology',
  onByDefault: false,
  reads: [],
  refusals: { validate: forbiddenFor(/affinity\.PodAntiAffinity\.RequiredDuringScheduling has TopologyKey /) },
  create: () => ({
    handles: on('pods', 'CREATE', 'UPDATE'),
    validate(request) {
      const terms =
        request.object<Pod>().spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
      const key = terms?.find(({ topologyKey }) => topologyKey !== HOSTNAME)?.topologyKey;
      if (key === undefined) return;
      const cause = `affinity.PodAntiAffinity.RequiredDuringScheduling has TopologyKey ${key} but only key ${HOSTNAME} is allowed`;
      return refuseByName(request, cause, `required anti-affinity by ${key}`);
    },
  }),
};
