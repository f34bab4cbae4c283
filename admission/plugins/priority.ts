import type { PriorityClass } from 'kubernetes-types/scheduling/v1.js';
import type { Pod } from '../../kube/pod.ts';
import { rootOf } from '../field.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes, Cluster, Denial, Plugin } from '../plugin.ts';
import { forbiddenFor, refuse } from './shared/refusals.ts';
import { leavesAlone, on } from './shared/requests.ts';

const CLASSES = 'priorityclasses.scheduling.k8s.io';
/** The API server creates these itself and lets nobody change them, so they need no evidence. */
const SYSTEM_CLASSES: ReadonlyMap<string, PriorityClass> = new Map([
  ['system-cluster-critical', { value: 2_000_000_000 }],
  ['system-node-critical', { value: 2_000_001_000 }],
]);

const isPodWrite = on('pods', 'CREATE', 'UPDATE');
const isClassWrite = on(CLASSES, 'CREATE', 'UPDATE');

/** Resolves a pod's PriorityClass to a number, and allows only one class to be the default. */
export const priority: Plugin = {
  name: 'Priority',
  onByDefault: true,
  reads: [CLASSES],
  refusals: {
    mutate: forbiddenFor(
      /no PriorityClass with name /,
      /the (integer value of priority|string value of PreemptionPolicy) \(/,
    ),
    validate: forbiddenFor(/PriorityClass \S+ is already marked as default/),
  },
  create: () => ({
    handles: (target) => isPodWrite(target) || isClassWrite(target),
    mutate(request, { cluster }) {
      if (request.resource !== 'pods') return;
      return request.operation === 'CREATE' ? resolve(request, cluster) : keepResolved(request);
    },
    validate(request, { cluster }) {
      const current = request.resource === 'pods' ? undefined : defaultClass(cluster)?.metadata?.name;
      if (!current || (request.operation === 'UPDATE' && request.name === current)) return;
      if (!request.object<PriorityClass>().globalDefault) return;
      return refuse(request, `PriorityClass ${current} is already marked as default. Only one default can exist`);
    },
  }),
  check(manifest) {
    if (manifest.kind !== 'PriorityClass') return;
    const root = rootOf(manifest, 'description', 'value', 'globalDefault', 'preemptionPolicy');
    const value =
      root
        .get('value')
        .optional()
        ?.integer(-(2 ** 31)) ?? 0;
    if (value > 1e9 && !SYSTEM_CLASSES.has(manifest.metadata?.name ?? ''))
      root.get('value').fail('must be at most 1000000000');
    root.get('globalDefault').optional()?.boolean();
    root.get('preemptionPolicy').optional()?.oneOf('PreemptLowerPriority', 'Never');
  },
};

function resolve(request: Attributes, cluster: Cluster): Denial | undefined {
  const { spec } = request.object<Pod>();
  const name = spec.priorityClassName;
  const found = name
    ? (SYSTEM_CLASSES.get(name) ?? cluster.get<PriorityClass>(CLASSES, '', name))
    : defaultClass(cluster);
  if (name && !found) return refuse(request, `no PriorityClass with name ${name} was found`);
  if (!name && found) spec.priorityClassName = found.metadata?.name;

  const conflict = (what: string, given: unknown, computed: unknown) =>
    refuse(
      request,
      `the ${what} (${given}) must not be provided in pod spec; priority admission controller computed ${computed} from the given PriorityClass name`,
      `the ${what} differs from the PriorityClass`,
    );
  const value = found?.value ?? 0;
  const policy = found?.preemptionPolicy ?? 'PreemptLowerPriority';
  spec.priority ??= value;
  if (spec.priority !== value) return conflict('integer value of priority', spec.priority, value);
  spec.preemptionPolicy ??= policy;
  if (spec.preemptionPolicy !== policy)
    return conflict('string value of PreemptionPolicy', spec.preemptionPolicy, policy);
}

/** An update that leaves out what the create resolved keeps it. */
function keepResolved(request: Attributes): undefined {
  if (leavesAlone(request, 'spec')) return;
  const spec = ifKnown(() => request.object<Pod>().spec);
  if (!spec || (spec.priority !== undefined && spec.preemptionPolicy)) return;
  const old = ifKnown(() => request.oldObject<Pod>().spec);
  if (old?.priority !== undefined) spec.priority ??= old.priority;
  if (old?.preemptionPolicy) spec.preemptionPolicy ??= old.preemptionPolicy;
}

/** Should a race have left several defaults, the lowest counts. */
function defaultClass(cluster: Cluster): PriorityClass | undefined {
  const defaults = cluster.list<PriorityClass>(CLASSES, '').filter(({ globalDefault }) => globalDefault);
  return defaults.sort((a, b) => a.value - b.value)[0];
}
