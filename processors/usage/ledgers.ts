import { canCharge } from '../../admission/quota/demand.ts';
import { seenByValidation } from '../../admission/rebuild.ts';
import type { ResourceId } from '../../kube/types.ts';
import { REAL } from '../../store/results.ts';
import type { Judged, Observer, Replay } from '../replay/observer.ts';
import type { Trial } from '../replay/trial.ts';
import { type Decision, departs, doubtUnlabelled, enter, follow, haunt, trimPhantoms } from './bookkeeping.ts';
import { hasCopies, hasPhantoms, Ledger } from './ledger.ts';
import { followResizes } from './resizes.ts';
import { markBorn } from './usage.ts';

export const QUOTA_PLUGIN = 'ResourceQuota';

/** The resources that `quota` sizes. Their demand is kept in the real cluster's own ledger, which no quota limits. */
export const SIZED = ['pods', 'persistentvolumeclaims', 'services'];

export function withoutQuotas({ logged }: Judged, { trials }: Replay): Decision {
  const plugin = logged.record.denial?.plugin;
  const object = () => seenByValidation(logged, trials[0] as Trial);
  return { verdict: plugin === undefined || plugin === QUOTA_PLUGIN ? 'allow' : 'deny', isAltered: false, object };
}

const isSized = (resource: ResourceId, { recordsReality }: Replay): boolean =>
  recordsReality && SIZED.includes(resource);

/** @param ruling Undefined for an allowed request that the scenario does not concern. */
function record(scenario: string, ruling: Decision | undefined, judged: Judged, replay: Replay): void {
  const { space, logged } = judged;
  if (!(ruling && departs(judged, ruling)) && !hasCopies(space, logged.resource, scenario)) return;
  const ledger = new Ledger(replay.state, space, logged.resource, scenario);
  enter(ledger, judged, ruling ?? withoutQuotas(judged, replay), replay.state);
}

function sweep({ logged, space }: Judged, replay: Replay): void {
  const { resource, request, home } = logged;
  const scenarios = [
    ...replay.trials.map(({ scenario }) => scenario.name),
    ...(isSized(resource, replay) ? [REAL] : []),
  ];
  for (const scenario of home ? scenarios : []) {
    const ledger = new Ledger(replay.state, space, resource, scenario);
    haunt(ledger, logged);
    if (request.uri.includes('Selector=')) doubtUnlabelled(ledger, replay.state);
  }
}

/** Keeps each scenario's ledgers in step with its verdicts and with the real objects. */
export const ledgers: Observer = {
  judged(judged, replay) {
    const { logged, space, rulings } = judged;
    const { resource, request, target } = logged;
    if (request.dryRun) return;
    if (resource === 'namespaces' && target.operation === 'CREATE' && !logged.record.denial) markBorn(space);
    if (request.verb === 'deletecollection') sweep(judged, replay);
    if (!logged.home || !canCharge(target, resource)) return;

    let n = 0;
    for (const { scenario } of replay.trials) record(scenario.name, rulings[n++], judged, replay);
    if (isSized(resource, replay)) record(REAL, withoutQuotas(judged, replay), judged, replay);
  },

  failed(logged, space, { state }) {
    if (logged.request.status?.code === 404)
      for (const ledger of Ledger.opened(state, space, logged.resource)) haunt(ledger, logged);
  },

  changed(change, cause, { state }) {
    const space = state.touch(change.namespace);
    followResizes(space, change, cause?.logged.target.subresource);
    for (const ledger of Ledger.opened(state, space, change.resource)) follow(ledger, change, cause?.logged);
    if (change.resource === 'pods' || !(change.before?.workload ?? change.after?.workload) || !hasPhantoms(space))
      return;
    for (const ledger of Ledger.opened(state, space, 'pods')) trimPhantoms(ledger, change, state);
  },
};
