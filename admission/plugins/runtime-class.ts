import type { RuntimeClass } from 'kubernetes-types/node/v1.js';
import { getOwn, isEmpty } from '../../kube/json.ts';
import type { Pod, PodSpec } from '../../kube/pod.ts';
import { parseQuantity } from '../../kube/quantity.ts';
import { rootOf } from '../field.ts';
import type { Attributes, Denial, Plugin } from '../plugin.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { on } from './shared/requests.ts';
import { isSameList } from './shared/resource-lists.ts';
import { mergeTolerations, readTolerations } from './shared/tolerations.ts';

const CLASSES = 'runtimeclasses.node.k8s.io';
/** The key in `context.scratch` for the name that the mutating phase looked up. */
const LOOKED_UP = 'runtime-class';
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
    mutate(request, { cluster, scratch }) {
      const { spec } = request.object<Pod>();
      const name = spec.runtimeClassName ?? '';
      scratch.set(LOOKED_UP, name);
      if (!name) return;
      const found = cluster.get<RuntimeClass>(CLASSES, '', name);
      if (!found) return missing(request, name);
      return addOverhead(request, spec, found) ?? addScheduling(request, spec, found);
    },
    validate(request, { cluster, scratch }) {
      const { spec } = request.object<Pod>();
      const name = spec.runtimeClassName;
      const found = name ? cluster.get<RuntimeClass>(CLASSES, '', name) : undefined;
      // A pod that got this far had its class, whatever a partial dump implies, unless a later mutator has named another.
      if (name && !found) return (scratch.get(LOOKED_UP) ?? name) === name ? undefined : missing(request, name);
      if (!isSameList(spec.overhead, found?.overhead?.podFixed))
        return refuse(request, found?.overhead ? MISMATCH : UNDEFINED);
    },
  }),
  check(manifest) {
    if (manifest.kind !== 'RuntimeClass') return;
    const root = rootOf(manifest, 'handler', 'overhead', 'scheduling');
    for (const [, amount] of root.get('overhead').only('podFixed').get('podFixed').entries()) amount.quantity();
    const scheduling = root.get('scheduling').only('nodeSelector', 'tolerations');
    for (const [, value] of scheduling.get('nodeSelector').entries()) value.string();
    readTolerations(scheduling.get('tolerations'));
  },
};

function missing(request: Attributes, name: string): Denial {
  return refuse(request, `pod rejected: RuntimeClass ${quote(name)} not found`);
}

function addOverhead(request: Attributes, spec: PodSpec, { overhead }: RuntimeClass): Denial | undefined {
  if (!overhead) return;
  if (!isEmpty(spec.overhead) && !isSameList(spec.overhead, overhead.podFixed)) return refuse(request, MISMATCH);
  const canonical = Object.entries(overhead.podFixed ?? {}).map(([name, amount]) => [name, `${parseQuantity(amount)}`]);
  spec.overhead = canonical.length ? Object.fromEntries(canonical) : undefined;
}

function addScheduling(request: Attributes, spec: PodSpec, { scheduling }: RuntimeClass): Denial | undefined {
  if (!scheduling) return;
  const { nodeSelector, tolerations = [] } = scheduling;
  for (const [key, value] of Object.entries(nodeSelector ?? {})) {
    const own = getOwn(spec.nodeSelector, key) ?? value;
    if (own === value) continue;
    const cause = `conflict: runtimeClass.scheduling.nodeSelector[${key}] = ${value}; pod.spec.nodeSelector[${key}] = ${own}`;
    return refuse(request, cause, `node selector ${key} conflicts with the RuntimeClass`);
  }
  if (!isEmpty(nodeSelector)) spec.nodeSelector = { ...spec.nodeSelector, ...nodeSelector };
  if (tolerations.length || spec.tolerations) spec.tolerations = mergeTolerations(spec.tolerations, tolerations);
}
