import type { Ruling } from '../../admission/ruling.ts';
import type { Pod } from '../../kube/pod.ts';
import { SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import { ownershipOf } from '../findings/attribution.ts';
import { missingPods } from '../findings/missing-pods.ts';
import { lineageOfRequest } from '../findings/workloads.ts';
import type { Observer } from '../replay/observer.ts';
import { scenarioKey, type Trial } from '../replay/trial.ts';
import type { Space } from '../state/cluster-state.ts';
import { objectOf } from '../state/entry.ts';
import { hasFinished } from '../state/pod-gist.ts';
import { QUOTA_PLUGIN } from './ledgers.ts';

/** How short of pods a quota left one workload. */
export interface Shortfall {
  readonly workload: string;
  /** The most that were missing at once. */
  readonly pods: number;
  /** For how long any was missing. A pod that really ran counts as missing for as long as it ran. */
  readonly seconds: number;
  /** Set while some are still missing: the time from then to the end of the log is to be added. */
  readonly ongoingSince?: Micros;
}

interface Spell {
  /** The pods that really ran, by name, and the really missing ones, by slot. */
  readonly missing: Map<string, number>;
  /** The most that were missing before now. */
  most: number;
  since: Micros;
  ended: Micros;
}

const SPELLS = scenarioKey('shortfall');
const spellsOf = (space: Space, trial: Trial) => trial.section(space, SPELLS, () => new Map<string, Spell>());
const hasSpells = (space: Space): boolean => space.sections.has(SPELLS);

const isRefusedByQuota = (ruling: Ruling | undefined): boolean => ruling?.refusals[0]?.plugin === QUOTA_PLUGIN;

const mostOf = ({ missing, most }: Spell): number =>
  Math.max(
    most,
    [...missing.values()].reduce((sum, pods) => sum + pods, 0),
  );

/** @param wasInFlight Set when a pod that had been counted as missing was on its way already. */
function update(spell: Spell, key: string, count: number, now: Micros, wasInFlight = false): void {
  if (spell.missing.size > 0) spell.ended += now - spell.since;
  if (count < (spell.missing.get(key) ?? 0) && !wasInFlight) spell.most = mostOf(spell);
  spell.since = now;
  if (count > 0) spell.missing.set(key, count);
  else spell.missing.delete(key);
}

export const shortfall: Observer = {
  judged({ logged, space, key, rulings }, { state, trials }) {
    const { request, record } = logged;
    if (!logged.isPodCreate || request.dryRun) return;
    if (!hasSpells(space) && !rulings.some(isRefusedByQuota)) return;
    for (const [n, trial] of trials.entries()) {
      const isRefused = isRefusedByQuota(rulings[n]);
      const spells = spellsOf(space, trial);
      if (!isRefused && spells.size === 0) continue;
      const { workload } = lineageOfRequest(logged, state);
      const spell =
        spells.get(workload) ?? (isRefused ? { missing: new Map(), most: 0, since: 0, ended: 0 } : undefined);
      if (!spell) continue;
      spells.set(workload, spell);
      const pod = logged.sent() as Pod | undefined;
      const { slot, count } = missingPods(pod, request.name || request.id, space.name, state);
      if (!record.denial && spell.missing.has(slot))
        update(spell, slot, count - 1, state.now, request.receivedAt < spell.since);
      if (isRefused) update(spell, record.denial ? slot : key, record.denial ? count : 1, state.now);
      // Nothing retries a bare pod.
      if (isRefused && record.denial && !lineageOfRequest(logged, state).owner) update(spell, slot, 0, state.now);
    }
  },

  changed({ resource, namespace, name, before, after }, cause, { state, trials }) {
    if (!before?.workload || !hasSpells(state.touch(namespace))) return;
    for (const trial of trials) {
      const spell = spellsOf(state.touch(namespace), trial).get(before.workload);
      if (!spell) continue;
      if (resource === 'pods') {
        const isOver = !after || (cause?.logged.target.subresource === 'status' && hasFinished(after));
        if (isOver && spell.missing.has(name)) update(spell, name, 0, state.now);
        continue;
      }
      // A controller that is scaled down misses no more than it still wants.
      const wanted = after ? objectOf<{ spec?: { replicas?: number } }>(after)?.spec?.replicas : 0;
      for (const [slot, count] of wanted === undefined ? [] : [...spell.missing]) {
        const owner = slot.replace(/\{.*/s, '');
        const lacking = (wanted ?? 0) - (ownershipOf(state.touch(namespace)).pods.get(owner) ?? 0);
        if (owner.replace(/^\w+\//, '') === name && lacking < count) update(spell, slot, lacking, state.now);
      }
    }
  },

  conclude(space, out, { trials }) {
    for (const trial of hasSpells(space) ? trials : []) {
      for (const [workload, spell] of spellsOf(space, trial)) {
        const { missing, since, ended } = spell;
        const [seconds, ongoingSince] = [Math.round(ended / SECOND), missing.size > 0 ? since : undefined];
        out.summary(trial.scenario.name, 'shortfall', {
          workload,
          pods: mostOf(spell),
          seconds,
          ongoingSince,
        } satisfies Shortfall);
      }
    }
  },
};
