import type { ResourceQuota } from 'kubernetes-types/core/v1.js';
import type { Pod } from '../../kube/pod.ts';
import { resourceId } from '../../kube/resources.ts';
import { MissingEvidence } from '../missing-evidence.ts';
import type { Attributes, Context, Denial, Plugin } from '../plugin.ts';
import { chargeOf, isSameCharge } from '../quota/charge.ts';
import { checkCovered, checkRoom, checkSpecified, type Limit, limitOf, needsBody, refuserIn } from '../quota/check.ts';
import { canCharge, demandOf, increase } from '../quota/demand.ts';
import { REQUIRED_OF_CONTAINERS, unspecified } from '../quota/pod-charge.ts';
import { checkQuota, type LimitedResource, readLimitedResources } from '../quota/validation.ts';

const QUOTAS = 'resourcequotas';

/** Refuses what would take a namespace past a ResourceQuota. */
export const resourceQuota: Plugin = {
  name: 'ResourceQuota',
  onByDefault: true,
  reads: [QUOTAS],
  tracksUsage: true,
  refusals: {
    validate:
      /^(\S+ "[^"]*" is forbidden: (exceeded quota|failed quota|status unknown for quota|insufficient quota to consume):|insufficient quota to match)/,
  },

  seesNoDifference(target, real, altered) {
    const resource = resourceId(target);
    const unset = (pod: unknown) => (resource === 'pods' ? `${unspecified(pod as Pod, REQUIRED_OF_CONTAINERS)}` : '');
    return isSameCharge(chargeOf(resource, real), chargeOf(resource, altered)) && unset(real) === unset(altered);
  },

  check(manifest) {
    if (manifest.kind === 'ResourceQuota') checkQuota(manifest);
  },

  create({ configuration, isProposed = false }) {
    const limited = readLimitedResources(configuration);
    return {
      handles(target, cluster, namespace) {
        const quotas = namespace ? cluster.list<ResourceQuota>(QUOTAS, namespace, 'seen') : [];
        if (!namespace || quotas.length + limited.length === 0) return false;
        const resource = resourceId(target);
        const isLimited = (entry: LimitedResource) => entry.resource === resource;
        return (
          canCharge(target, resource) &&
          (limited.some(isLimited) || quotas.some((quota) => limitOf(quota, resource).hard.size > 0))
        );
      },
      validate: (request, context) => validate(request, context, limited, isProposed),
    };
  },
};

function validate(
  request: Attributes,
  context: Context,
  limited: readonly LimitedResource[],
  isReconfigured: boolean,
): Denial | undefined {
  const { cluster, recorded } = context;
  const resource = resourceId(request);
  const usage = context.usage(request);
  const refusal = typeof recorded === 'object' ? recorded : undefined;
  const refuser = refuserIn(refusal);
  // Overlapping requests are not admitted in the order that they complete, so the record beats our own count.
  const recordHolds = refusal ? usage.drift === 'none' : recorded === 'passed' && usage.drift !== 'other';
  const isAltered = cluster.isAltered(QUOTAS, request.namespace);
  if (recordHolds && !isAltered && !isReconfigured) return refusal;

  const all = cluster
    .list<ResourceQuota>(QUOTAS, request.namespace, recorded ? 'seen' : undefined)
    .map((quota) => limitOf(quota, resource));
  const isKept = ({ quota }: Limit) => !cluster.isProposed(quota);
  const refusing = all.find(({ name }) => name === refuser);
  const isUnseen = refuser !== undefined && !refusing && !cluster.isRemoved(QUOTAS, request.namespace, refuser);
  if (isUnseen || (recordHolds && refusing && isKept(refusing))) return refusal;
  const demand = demandOf(request, resource, usage);
  if (!demand) return undefined;

  const open = all.filter((limit) => limit.hard.size > 0 && !(recordHolds && !refusal && isKept(limit)));
  const isDecidable = (limit: Limit) => !demand.charge.isPartial || !needsBody(limit, resource);
  const matching = open.filter((limit) => isDecidable(limit) && limit.isIn(demand.charge.scopes));
  for (const limit of resource === 'pods' && demand.object ? matching : []) {
    const denial = checkSpecified(request, limit, demand.object as Pod);
    if (denial) return denial;
  }
  const adds =
    increase(demand.charge, demand.previous).size > 0 ||
    matching.some((limit) => !limit.isIn(demand.previous?.scopes ?? {}));
  const uncovered = adds && checkCovered(request, resource, demand, all, limited);
  if (uncovered) return uncovered;

  const outcomes = matching.map((limit) => checkRoom(request, limit, demand, usage, all));
  const denial = outcomes.find(
    (outcome): outcome is Denial => outcome !== undefined && !(outcome instanceof MissingEvidence),
  );
  if (denial) return denial;
  // Asking for the object throws the reason why there is none.
  if (demand.charge.isPartial && (limited.length > 0 || !open.every(isDecidable))) request.object();
  const doubt = outcomes.find(Boolean);
  if (doubt) throw doubt;
  return undefined;
}
