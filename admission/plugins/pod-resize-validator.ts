import { isEqual } from '../../kube/json.ts';
import type { Pod } from '../../kube/pod.ts';
import { Quantity } from '../../kube/quantity.ts';
import type { Plugin } from '../plugin.ts';
import { forbiddenFor, quote, refuse } from './shared/refusals.ts';
import { on } from './shared/requests.ts';
import { judgeOnNode, NODE_NOT_FOUND } from './shared/resize.ts';
import { amountOf, podTotals } from './shared/resource-lists.ts';

const FIRST_MINOR = 36;
const TOO_SMALL = "node didn't have enough allocatable resources";
const isResize = on('pods/resize', 'UPDATE');

/** Refuses a resize that the pod's node could never carry out. */
export const podResizeValidator: Plugin = {
  name: 'PodResizeValidator',
  onByDefault: true,
  reads: ['nodes'],
  refusals: { validate: forbiddenFor(NODE_NOT_FOUND, /pod resize is only supported on linux /, new RegExp(TOO_SMALL)) },
  create: ({ minor }) => ({
    handles: (target) => minor >= FIRST_MINOR && isResize(target),
    validate(request, { cluster }) {
      const { spec } = request.object<Pod>();
      if (!spec.nodeName || isEqual(spec, request.oldObject<Pod>().spec)) return;
      return judgeOnNode(request, cluster, spec.nodeName, ({ metadata, status }) => {
        const os = metadata?.labels?.['kubernetes.io/os'] ?? 'linux';
        if (os !== 'linux') {
          const cause = `pod resize is only supported on linux nodes, node ${quote(spec.nodeName)} is ${quote(os)}`;
          return refuse(request, cause, 'the node does not run Linux');
        }
        const totals = podTotals(spec, 'requests');
        const excesses = ['cpu', 'memory'].flatMap((name) => {
          const requested = (totals.get(name) ?? Quantity.ZERO).add(amountOf(spec.overhead, name) ?? Quantity.ZERO);
          const allocatable = amountOf(status?.allocatable, name) ?? Quantity.ZERO;
          if (requested.compare(allocatable) <= 0) return [];
          const count = (amount: Quantity) => (name === 'cpu' ? amount.milliValue() : amount.value());
          return `${name}, requested: ${count(requested)}, allocatable: ${count(allocatable)}`;
        });
        if (excesses.length) return refuse(request, `${TOO_SMALL}: ${excesses.join('; ')}`, TOO_SMALL);
      });
    },
  }),
};
