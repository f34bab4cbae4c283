import type { RuntimeClass } from 'kubernetes-types/node/v1.js';
import { getOwn, isEmpty } from '../../kube/json.ts';
import type { Pod } from '../../kube/pod.ts';
import { parseQuantity } from '../../kube/quantity.ts';
import { Field } from '../field.ts';
import type { Attributes, Context, Denial, Plugin } from '../plugin.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { on } from './shared/requests.ts';
import { isSameList } from './shared/resource-lists.ts';
import { mergeTolerations, readTolerations } from './shared/tolerations.ts';

const CLASSES = 'runtimeclasses.node.k8s.io';
const MISMATCH = "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead";
const UNDEFINED = 'pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead';

/** Gives a new pod the overhead, node selector and tolerations of its RuntimeClass, which must exist. */
export const runtimeClass: Plugin = {
  name: 'RuntimeClass',
  onByDefault: true,
  reads: [CLASSES],
  refusals: {
    mutate: forbiddenFor(/pod rejected: (RuntimeClass "|Pod's Overhead )/, /conflict: runtimeClass\.scheduling\./),
    validate: forbiddenFor(/pod rejected: Pod Overhead set without /),
  },
  create: () => ({
    handles: on('pods', 'CREATE'),
    mutate: withClass((request, { spec }, found) => {
      if (found?.overhead) {
        const fixed = found.overhead.podFixed ?? {};
        if (!isEmpty(spec.overhead) && !isSameList(spec.overhead, fixed)) return refuse(request, MISMATCH);
        const canonical = Object.entries(fixed).map(([name, amount]) => [name, `${parseQuantity(amount)}`]);
        spec.overhead = canonical.length ? Object.fromEntries(canonical) : undefined;
      }
      if (!found?.scheduling) return;
      const { nodeSelector, tolerations = [] } = found.scheduling;
      for (const [key, value] of Object.entries(nodeSelector ?? {})) {
        const own = getOwn(spec.nodeSelector, key) ?? value;
        if (own === value) continue;
        const cause = `conflict: runtimeClass.scheduling.nodeSelector[${key}] = ${value}; pod.spec.nodeSelector[${key}] = ${own}`;
        return refuse(request, cause, `node selector ${key} conflicts with the RuntimeClass`);
      }
      if (!isEmpty(nodeSelector)) spec.nodeSelector = { ...spec.nodeSelector, ...nodeSelector };
      if (tolerations.length || spec.tolerations) spec.tolerations = mergeTolerations(spec.tolerations, tolerations);
    }),
    validate: withClass((request, { spec }, found) => {
      if (isSameList(spec.overhead, found?.overhead?.podFixed)) return;
      return refuse(request, found?.overhead ? MISMATCH : UNDEFINED);
    }),
  }),
  check(manifest) {
    if (manifest.kind !== 'RuntimeClass') return;
    const root = new Field(manifest).only('apiVersion', 'kind', 'metadata', 'handler', 'overhead', 'scheduling');
    for (const [, amount] of root.get('overhead').only('podFixed').get('podFixed').entries()) amount.quantity();
    const scheduling = root.get('scheduling').only('nodeSelector', 'tolerations');
    for (const [, value] of scheduling.get('nodeSelector').entries()) value.string();
    readTolerations(scheduling.get('tolerations'));
  },
};

/** A phase that gets the pod's class, if it names one. A class that does not exist ends either phase. */
function withClass(phase: (request: Attributes, pod: Pod, found?: RuntimeClass) => Denial | undefined) {
  return (request: Attributes, { cluster }: Context): Denial | undefined => {
    const pod = request.object<Pod>();
    const name = pod.spec.runtimeClassName;
    const found = name ? cluster.get<RuntimeClass>(CLASSES, '', name) : undefined;
    return name && !found
      ? refuse(request, `pod rejected: RuntimeClass ${quote(name)} not found`)
      : phase(request, pod, found);
  };
}
