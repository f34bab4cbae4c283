import type { ResourceRequirements } from 'kubernetes-types/core/v1.js';
import type { Pod } from '../../kube/pod.ts';
import { isEnabled } from '../feature-gates.ts';
import type { Plugin } from '../plugin.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { on } from './shared/requests.ts';
import { judgeOnNode } from './shared/resize.ts';
import { amountOf, isSameList } from './shared/resource-lists.ts';

interface Feature {
  readonly name: string;
  readonly inVersion: (minor: number) => boolean;
  readonly isNeeded: (old: Pod, pod: Pod) => boolean;
}

const differ = (a?: ResourceRequirements, b?: ResourceRequirements) =>
  !isSameList(a?.requests, b?.requests) || !isSameList(a?.limits, b?.limits);
const cpuRequest = (resources?: ResourceRequirements) => amountOf(resources?.requests, 'cpu')?.nanos ?? 0n;

/** The features that an update can need (k8s.io/component-helpers, nodedeclaredfeatures), sorted by name. */
const FEATURES: readonly Feature[] = [
  {
    name: 'GuaranteedQoSPodCPUResize',
    inVersion: (minor) => minor === 35,
    isNeeded: (old, { spec }) =>
      old.status?.qosClass === 'Guaranteed' &&
      old.spec.containers.some(
        ({ resources }, i) => cpuRequest(resources) !== cpuRequest(spec.containers[i]?.resources),
      ),
  },
  {
    name: 'InPlacePodLevelResourcesVerticalScaling',
    inVersion: (minor) => minor >= 35,
    isNeeded: (old, { spec }) => differ(old.spec.resources, spec.resources),
  },
  {
    name: 'InPlacePodVerticalScalingInitContainers',
    inVersion: (minor) => minor >= 36,
    isNeeded: (old, { spec }) =>
      (old.spec.initContainers ?? []).some(
        ({ restartPolicy, resources }, i) =>
          restartPolicy !== 'Always' && differ(resources, spec.initContainers?.[i]?.resources),
      ),
  },
];

/** Refuses a change to a bound pod that needs a feature which its node does not declare. */
export const nodeDeclaredFeatureValidator: Plugin = {
  name: 'NodeDeclaredFeatureValidator',
  onByDefault: true,
  reads: ['nodes'],
  refusals: { validate: forbiddenFor(/pod update requires features /) },
  create(settings) {
    const features = isEnabled(settings, 'NodeDeclaredFeatures')
      ? FEATURES.filter((f) => f.inVersion(settings.minor))
      : [];
    // Each of them is about resources, and validation lets those change through a resize only.
    const isResize = on('pods/resize', 'UPDATE');
    return {
      handles: (target) => features.length > 0 && isResize(target),
      validate(request, { cluster }) {
        const pod = request.object<Pod>();
        const { nodeName } = pod.spec;
        if (!nodeName) return;
        const needed = features
          .filter(({ isNeeded }) => isNeeded(request.oldObject<Pod>(), pod))
          .map(({ name }) => name);
        if (!needed.length) return;
        return judgeOnNode(request, cluster, nodeName, ({ status }) => {
          const declared = (status as { declaredFeatures?: string[] } | undefined)?.declaredFeatures;
          const lacking = needed.filter((name) => !declared?.includes(name)).join(', ');
          if (!lacking) return;
          const cause = `pod update requires features ${lacking} which are not available on node ${quote(nodeName)}`;
          return refuse(request, cause, `the node lacks ${lacking}`);
        });
      },
    };
  },
};
