import type { LimitRange, PersistentVolumeClaim } from 'kubernetes-types/core/v1.js';
import type { Pod } from '../../kube/pod.ts';
import { aggregate } from '../aggregate.ts';
import { forbidden } from '../denials.ts';
import { ifKnown } from '../missing-evidence.ts';
import type { Attributes, Cluster, Plugin } from '../plugin.ts';
import { checkLimitRange } from './limit-ranger/check.ts';
import { claimViolations, podViolations } from './limit-ranger/constraints.ts';
import { applyResourceDefaults } from './limit-ranger/defaults.ts';
import { type Range, rangesOf } from './limit-ranger/ranges.ts';
import { forbiddenFor } from './shared/refusals.ts';
import { on } from './shared/requests.ts';

const isPodCreate = on('pods', 'CREATE');
const isResize = on('pods/resize', 'UPDATE');
const isClaimWrite = on('persistentvolumeclaims', 'CREATE', 'UPDATE');

/** Fills in a namespace's default requests and limits, then holds containers, pods and claims to its bounds. */
export const limitRanger: Plugin = {
  name: 'LimitRanger',
  onByDefault: true,
  reads: ['limitranges'],
  refusals: {
    validate: forbiddenFor(
      /\[?(m(in|ax)imum \S+ usage|\S+ max limit to request ratio) per (Container|Pod|PersistentVolumeClaim) is /,
    ),
  },
  create: () => ({
    handles: (target) => isPodCreate(target) || isResize(target) || isClaimWrite(target),
    mutate(request, { cluster }) {
      if (request.resource !== 'pods') return;
      for (const range of rangesFor(request, cluster)) applyResourceDefaults(range, request.object<Pod>());
    },
    validate(request, { cluster }) {
      // Only the first LimitRange that objects is heard.
      for (const range of rangesFor(request, cluster)) {
        const violations =
          request.resource === 'pods'
            ? podViolations(range, request.object<Pod>().spec)
            : claimViolations(range, () => request.object<PersistentVolumeClaim>());
        if (!violations.length) continue;
        return forbidden(request, aggregate(violations.map(({ detail }) => detail)), violations);
      }
    },
  }),
  check(manifest) {
    if (manifest.kind === 'LimitRange') checkLimitRange(manifest);
  },
};

function rangesFor(request: Attributes, cluster: Cluster): readonly Range[] {
  const ranges = rangesOf(cluster.list<LimitRange>('limitranges', request.namespace));
  if (!ranges.length || request.operation === 'CREATE') return ranges;
  // An object on its way out is left alone, so that its finalizers can be removed. An update cannot set the mark.
  const stored = ifKnown(() => request.oldObject()) ?? ifKnown(() => request.object());
  return stored?.metadata?.deletionTimestamp ? [] : ranges;
}
