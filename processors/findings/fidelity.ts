import type { Verdict } from '../../admission/ruling.ts';
import { formatTime } from '../../kube/time.ts';
import type { Micros, ResourceId } from '../../kube/types.ts';
import { maskFor } from '../replay/masking.ts';
import type { Observer } from '../replay/observer.ts';
import { scenarioKey, type Trial } from '../replay/trial.ts';
import type { Space } from '../state/cluster-state.ts';

const MOST_LISTED = 100;
const TALLY = scenarioKey('fidelity');

/** A request on which the model, changing nothing, does not do what the server did. */
export interface Disagreement {
  readonly id: string;
  readonly time: string;
  readonly resource: ResourceId;
  readonly name: string;
  readonly plugin: string;
  readonly actual: Verdict;
  readonly verdict: Verdict;
  readonly actualMessage?: string;
  readonly message?: string;
  /** Set when a quota decided between this and an overlapping request in another order than they completed in. */
  isRace: boolean;
}

export interface FidelitySummary {
  disagreed: number;
  races: number;
  readonly disagreements: Disagreement[];
}

interface Tally extends FidelitySummary {
  /** When the last create of each resource completed. */
  readonly lastCreate: Map<ResourceId, Micros>;
  /** Quota disagreements that a create which completes later may yet explain. */
  suspects: { time: Micros; disagreement: Disagreement }[];
}

const tallyOf = (space: Space, trial: Trial): Tally =>
  trial.section(space, TALLY, () => ({
    disagreed: 0,
    races: 0,
    disagreements: [],
    lastCreate: new Map(),
    suspects: [],
  }));

/** Compares the verdicts of `as-is` with what really happened. */
export const fidelity: Observer = {
  isNeeded: ({ trials }) => trials.some(({ scenario }) => scenario.verifies),

  judged({ logged, space, rulings }, { trials }) {
    const n = trials.findIndex(({ scenario }) => scenario.verifies);
    const [trial, ruling] = [trials[n], rulings[n]];
    if (!trial || !ruling) return;
    const { request, record, resource } = logged;
    const tally = tallyOf(space, trial);
    const overlapsEarlier = (tally.lastCreate.get(resource) ?? 0) > request.receivedAt;
    if (logged.target.operation === 'CREATE' && !logged.target.subresource) {
      for (const { time, disagreement } of tally.suspects)
        if (disagreement.resource === resource && time > request.receivedAt) excuse(disagreement, tally);
      tally.suspects = tally.suspects.filter(({ disagreement }) => disagreement.resource !== resource);
      tally.lastCreate.set(resource, request.time);
    }

    const refusal = ruling.refusals[0];
    if (!request.status || ruling.verdict === 'unknown' || refusal?.plugin === record.denial?.plugin) return;
    const mask = maskFor(ruling, logged);
    const plugin = (refusal ?? record.denial)?.plugin ?? '';
    const disagreement: Disagreement = {
      ...{ id: request.id, time: formatTime(request.time), resource, name: logged.name, plugin },
      ...{ actual: record.denial ? 'deny' : 'allow', verdict: ruling.verdict, isRace: false },
      actualMessage: record.denial && mask(record.denial.message),
      message: refusal && mask(refusal.message),
    };
    tally.disagreed++;
    if (tally.disagreements.length < MOST_LISTED) tally.disagreements.push(disagreement);
    if (!(refusal ?? record.denial)?.message.includes('exceeded quota')) return;
    if (overlapsEarlier) excuse(disagreement, tally);
    else tally.suspects.push({ time: request.time, disagreement });
  },

  conclude(space, out, { trials }) {
    for (const trial of trials.filter(({ scenario }) => scenario.verifies)) {
      const { disagreed, races, disagreements } = tallyOf(space, trial);
      if (disagreed + races > 0)
        out.summary(trial.scenario.name, 'fidelity', { disagreed, races, disagreements } satisfies FidelitySummary);
    }
  },
};

function excuse(disagreement: Disagreement, tally: Tally): void {
  disagreement.isRace = true;
  tally.disagreed--;
  tally.races++;
}
