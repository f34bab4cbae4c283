import { ifKnown } from '../../admission/missing-evidence.ts';
import { chargeOf } from '../../admission/quota/charge.ts';
import { refuserIn } from '../../admission/quota/check.ts';
import { canCharge, increase } from '../../admission/quota/demand.ts';
import { REQUIRED_OF_CONTAINERS as REQUIRED, unspecified } from '../../admission/quota/pod-charge.ts';
import type { Pod } from '../../kube/pod.ts';
import { rememberingFrozen } from '../../kube/remember.ts';
import type { Micros } from '../../kube/types.ts';
import { REAL } from '../../store/results.ts';
import { authorOfRequest } from '../findings/attribution.ts';
import { authorName } from '../findings/conclude.ts';
import { lineageOfRequest } from '../findings/workloads.ts';
import { ifRealityIsRecorded, type Observer } from '../replay/observer.ts';
import { type Space, sectionOf } from '../state/cluster-state.ts';
import { objectOf } from '../state/entry.ts';
import { Ledger } from './ledger.ts';
import { SIZED, withoutQuotas } from './ledgers.ts';
import { emptySeries, type Series, sample } from './series.ts';
import { isFullyKnown, phantomReplacedBy } from './usage.ts';

/** The most that a namespace asked for of one quota entry, the pods that a quota really refused included. */
export interface Peak {
  /** Nanos, as text. */
  readonly amount: string;
  /** Absent when no request in the log led to it. */
  readonly cause?: {
    readonly time: Micros;
    readonly workload: string;
    readonly rollout?: string;
    readonly author?: string;
  };
}

export interface PeaksSummary {
  readonly peaks: Readonly<Record<string, Peak>>;
  /** For each entry that a quota would require of every container, the workloads that leave it unset. */
  readonly unspecified: Readonly<Record<string, readonly string[]>>;
  /** False when objects that no input shows may have added to it. */
  readonly isComplete: boolean;
  readonly series: Series;
  /** The quotas that the namespace has now, and those that it no longer has. */
  readonly quotas: readonly string[];
  readonly formerQuotas: readonly string[];
}

/** The other names of these amounts, and counts by storage class, would only repeat them. */
const isSized = (entry: string): boolean => /^(pods$|services|persistentvolumeclaims$|requests\.|limits\.)/.test(entry);

const unsetIn = rememberingFrozen((pod: Pod) => unspecified(pod, REQUIRED).map(([entry]) => entry));

const everyScope = (): boolean => true;

const demandOf = (space: Space) =>
  sectionOf(space, 'peaks', () => ({
    peaks: new Map<string, { nanos: bigint; cause: Peak['cause'] }>(),
    unspecified: new Map<string, Set<string>>(),
    isBlind: false,
    /** The quotas that really refused something. Without a dump, nothing else may show them. */
    refusers: new Set<string>(),
    series: emptySeries(),
  }));

/** Follows what each namespace would have been charged with no quota in the way. It must come before `ledgers`. */
export const peaks: Observer = {
  isNeeded: ifRealityIsRecorded,

  judged(judged, replay) {
    const { logged, space, key } = judged;
    const { resource, target } = logged;
    const { state } = replay;
    if (!SIZED.includes(resource) || !canCharge(target, resource)) return;
    const decision = withoutQuotas(judged, replay);
    if (decision.verdict !== 'allow') return;
    const demand = demandOf(space);
    const refuser = refuserIn(logged.record.denial);
    if (refuser) demand.refusers.add(refuser);
    const object = logged.storedLikeness ?? ifKnown(decision.object);
    demand.isBlind ||= !object && (target.operation === 'CREATE' || target.subresource === 'resize');
    if (!object) return;

    const ledger = new Ledger(state, space, resource, REAL);
    const replaced =
      target.operation === 'CREATE' &&
      phantomReplacedBy(ledger, logged.attributes('validate', decision.object), true, state);
    const { owner, workload } = lineageOfRequest(logged, state);
    let cause: Peak['cause'];
    for (const [entry, amount] of increase(chargeOf(resource, object))) {
      const nanos = isSized(entry) ? ledger.totals.sum(entry, everyScope, replaced || key) + amount.nanos : 0n;
      if (nanos <= (demand.peaks.get(entry)?.nanos ?? 0n)) continue;
      cause ??= {
        time: state.now,
        workload,
        rollout: owner,
        author: authorName(authorOfRequest(logged, space, state)),
      };
      demand.peaks.set(entry, { nanos, cause });
    }
    const isNewPod = resource === 'pods' && target.operation === 'CREATE';
    for (const entry of isNewPod ? unsetIn(object as Pod) : []) {
      demand.unspecified.set(entry, (demand.unspecified.get(entry) ?? new Set<string>()).add(workload));
    }
  },

  conclude(space, out, { state }) {
    if (!space.name) return;
    const demand = demandOf(space);
    const peaks = new Map<string, Peak>(
      [...demand.peaks].map(([entry, { nanos, cause }]) => [entry, { amount: `${nanos}`, cause }]),
    );
    const unset = new Map([...demand.unspecified].map(([entry, workloads]) => [entry, new Set(workloads)]));
    let isComplete = isFullyKnown(space, state) && !demand.isBlind;
    for (const resource of SIZED) {
      const { totals } = new Ledger(state, space, resource, REAL);
      isComplete &&= totals.partial === 0;
      for (const entry of [...totals.entries()].filter(isSized)) {
        const nanos = totals.sum(entry, everyScope);
        if (nanos > BigInt(peaks.get(entry)?.amount ?? 0)) peaks.set(entry, { amount: `${nanos}` });
      }
    }
    // A pod from before the log will be replaced by one like it.
    for (const [, entry] of state.entries('pods', space.name)) {
      const pod = entry.dumpedAt === undefined ? undefined : objectOf<Pod>(entry);
      for (const name of pod ? unsetIn(pod) : [])
        unset.set(name, (unset.get(name) ?? new Set<string>()).add(entry.workload ?? ''));
    }
    if (peaks.size === 0) return;
    const known = state.table('resourcequotas', space.name)?.entries;
    const quotas = [...new Set([...(known?.keys() ?? []), ...demand.refusers])].sort();
    const summary: PeaksSummary = {
      peaks: Object.fromEntries([...peaks].sort(([a], [b]) => (a < b ? -1 : 1))),
      unspecified: Object.fromEntries([...unset].map(([entry, workloads]) => [entry, [...workloads].sort()])),
      isComplete,
      series: demand.series,
      quotas: quotas.filter((name) => known?.get(name) !== null),
      formerQuotas: quotas.filter((name) => known?.get(name) === null),
    };
    out.summary(REAL, 'peaks', summary);
  },
};

/** Draws the same demand over time. It must come after `ledgers`. */
export const demandSeries: Observer = {
  isNeeded: ifRealityIsRecorded,

  changed({ resource, namespace, before, after }, cause, { state, logStart }) {
    if (resource !== 'pods' || (before && after && cause?.logged.target.subresource === 'binding')) return;
    const space = state.touch(namespace);
    sample(demandOf(space).series, Math.max(state.now, logStart), new Ledger(state, space, resource, REAL).totals);
  },
};
