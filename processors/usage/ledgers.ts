import { canCharge } from '../../admission/quota/demand.ts';
import { seenByValidation } from '../../admission/rebuild.ts';
import { REAL } from '../../store/results.ts';
import type { Judged, Observer, Replay } from '../replay/observer.ts';
import type { Trial } from '../replay/trial.ts';
import { type Decision, departs, doubtUnlabelled, enter, follow, haunt, trimPhantoms } from './bookkeeping.ts';
import { Ledger } from './ledger.ts';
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

/** Keeps each scenario's ledgers in step with its verdicts and with the real objects. */
export const ledgers: Observer = {
  judged(judged, replay) {
    const { logged, space, rulings } = judged;
    const { resource, request, target } = logged;
    const { state } = replay;
    if (request.dryRun) return;
    if (resource === 'namespaces' && target.operation === 'CREATE' && !logged.record.denial) markBorn(space);
    for (const ledger of request.verb === 'deletecollection' ? Ledger.opened(state, space, resource) : []) {
      haunt(ledger, logged);
      if (request.uri.includes('Selector=')) doubtUnlabelled(ledger, state);
    }
    if (!logged.home || !canCharge(target, resource)) return;

    const asItWas = (): Decision => ({ ...withoutQuotas(judged, replay), verdict: 'allow' });
    const decisions = replay.trials.map(({ scenario }, n): [string, Decision] => [
      scenario.name,
      rulings[n] ?? asItWas(),
    ]);
    if (replay.keepsHistory && SIZED.includes(resource)) decisions.push([REAL, withoutQuotas(judged, replay)]);
    for (const [scenario, decision] of decisions) {
      const ledger = new Ledger(state, space, resource, scenario);
      if (ledger.drift !== 'none' || departs(judged, decision)) enter(ledger, judged, decision, state);
    }
  },

  failed(logged, space, { state }) {
    if (logged.request.status?.code === 404)
      for (const ledger of Ledger.opened(state, space, logged.resource)) haunt(ledger, logged);
  },

  changed(change, cause, { state }) {
    const space = state.touch(change.namespace);
    followResizes(space, change, cause?.logged.target.subresource);
    for (const ledger of Ledger.opened(state, space, change.resource)) follow(ledger, change, cause?.logged);
    if (change.resource === 'pods' || !(change.before?.workload ?? change.after?.workload)) return;
    for (const ledger of Ledger.opened(state, space, 'pods')) trimPhantoms(ledger, change, state);
  },
};
