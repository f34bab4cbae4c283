import type { Pod } from '../../kube/pod.ts';
import { isFinished } from '../../kube/pod.ts';
import { SECOND } from '../../kube/time.ts';
import type { Micros } from '../../kube/types.ts';
import { missingPods } from '../findings/missing-pods.ts';
import { lineageOfRequest } from '../findings/workloads.ts';
import type { Observer } from '../replay/observer.ts';
import type { Trial } from '../replay/trial.ts';
import type { Space } from '../state/cluster-state.ts';
import { objectOf, parseObject } from '../state/entry.ts';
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
  most: number;
  since: Micros;
  ended: Micros;
}

const spellsOf = (space: Space, trial: Trial) => trial.section(space, 'shortfall', () => new Map<string, Spell>());

function update(spell: Spell, key: string, count: number, now: Micros): void {
  if (spell.missing.size > 0) spell.ended += now - spell.since;
  spell.since = now;
  if (count > 0) spell.missing.set(key, count);
  else spell.missing.delete(key);
  spell.most = Math.max(
    spell.most,
    [...spell.missing.values()].reduce((sum, pods) => sum + pods, 0),
  );
}

export const shortfall: Observer = {
  judged({ logged, space, key, rulings }, { state, trials }) {
    const { resource, target, request, record } = logged;
    if (resource !== 'pods' || target.operation !== 'CREATE' || target.subresource || request.dryRun) return;
    for (const [n, trial] of trials.entries()) {
      const isRefused = rulings[n]?.refusals[0]?.plugin === QUOTA_PLUGIN;
      const spells = spellsOf(space, trial);
      if (!isRefused && spells.size === 0) continue;
      const { workload } = lineageOfRequest(logged, state);
      const spell =
        spells.get(workload) ?? (isRefused ? { missing: new Map(), most: 0, since: 0, ended: 0 } : undefined);
      if (!spell) continue;
      spells.set(workload, spell);
      const pod = parseObject<Pod>(request.requestJson());
      const { slot, count } = missingPods(pod, request.name || request.id, space.name, state);
      if (!record.denial && spell.missing.has(slot)) update(spell, slot, count - 1, state.now);
      if (isRefused) update(spell, record.denial ? slot : key, record.denial ? count : 1, state.now);
      // Nothing retries a bare pod.
      if (isRefused && record.denial && !lineageOfRequest(logged, state).owner) update(spell, slot, 0, state.now);
    }
  },

  changed({ resource, namespace, name, before, after }, cause, { state, trials }) {
    if (!before?.workload) return;
    for (const trial of trials) {
      const spell = spellsOf(state.touch(namespace), trial).get(before.workload);
      if (!spell) continue;
      const isOver =
        resource === 'pods'
          ? cause?.logged.target.subresource === 'status' && isFinished(objectOf<Pod>(after))
          : objectOf<{ spec?: { replicas?: number } }>(after)?.spec?.replicas === 0;
      if (after && !isOver) continue;
      for (const key of [...spell.missing.keys()]) {
        if (resource === 'pods' ? key === name : key.replace(/^\w+\/|\{.*/g, '') === name)
          update(spell, key, 0, state.now);
      }
    }
  },

  conclude(space, out, { trials }) {
    for (const trial of trials) {
      for (const [workload, { missing, most, since, ended }] of spellsOf(space, trial)) {
        const [seconds, ongoingSince] = [Math.round(ended / SECOND), missing.size > 0 ? since : undefined];
        out.summary(trial.scenario.name, 'shortfall', {
          workload,
          pods: most,
          seconds,
          ongoingSince,
        } satisfies Shortfall);
      }
    }
  },
};
