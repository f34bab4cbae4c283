import { hash } from 'node:crypto';
import { DEFAULT_FLAGS, NEWEST_MINOR, type ServerFlags } from '../../admission/chain.ts';
import { SECOND } from '../../kube/time.ts';
import type { Micros, ResourceId } from '../../kube/types.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { DumpedObject } from '../../store/inputs.ts';
import { REAL } from '../../store/results.ts';
import type { Store } from '../../store/store.ts';
import { dumpEvents } from '../state/dump-events.ts';

/** All that the replay of a cluster rests on, besides its history and the scenarios. */
export interface Premises {
  readonly minor: number;
  readonly flags: ServerFlags;
  /** Where the history that is left begins. */
  readonly logStart: Micros;
  readonly dumped: readonly ResourceId[];
  readonly dump: readonly DumpedObject[];
  /** The last moment at which a dump has something to say. Negative without a dump. */
  readonly dumpEnd: Micros;
  /** A digest. When it changes, so may any verdict. */
  readonly basis: string;
}

/** The version to model: the one given, else the one that the log shows, else the newest known. */
export function minorOf(store: Store, cluster: string): { minor: number; source: 'flag' | 'log' | 'default' } {
  const given = store.inputs.server().minor;
  const seen = store.history.clusters().find(({ name }) => name === cluster)?.minor;
  if (given !== undefined) return { minor: given, source: 'flag' };
  return seen ? { minor: seen, source: 'log' } : { minor: NEWEST_MINOR, source: 'default' };
}

/** When a cluster's log began, whether or not that part has expired. */
export function beginningOf({ history, horizons }: Store, cluster: string): Micros {
  const tally = history.clusters().find(({ name }) => name === cluster);
  return horizons.get(cluster)?.logStart ?? tally?.from ?? Number.MAX_SAFE_INTEGER;
}

export function premisesOf(store: Store, cluster: string): Premises {
  const { minor } = minorOf(store, cluster);
  const flags = { ...DEFAULT_FLAGS, ...store.inputs.server() };
  const [beginning, horizon] = [beginningOf(store, cluster), store.horizons.timeOf(cluster)];
  const all = store.inputs.dump(cluster);
  const times = dumpEvents(all, beginning).map(({ time }) => time);
  return {
    minor,
    flags,
    logStart: horizon || beginning,
    dumped: [...new Set(all.map(({ resource }) => resource))],
    // The state at the horizon has taken in what is older, and may have deleted it since.
    dump: all.filter(({ dumpedAt }) => !horizon || dumpedAt + SECOND >= horizon),
    dumpEnd: times.at(-1) ?? -1,
    basis: hash('sha256', JSON.stringify([manifest.version, minor, flags, times])),
  };
}

/** Whether an earlier replay has concluded what is true of the real cluster, from all the inputs that there are now. */
export function isRealityRecorded(store: Store, cluster: string): boolean {
  const { history, results } = store;
  const progress = results.progress().find((row) => row.scenario === REAL && row.cluster === cluster);
  const end = history.clusters().find(({ name }) => name === cluster)?.to ?? 0;
  if (!progress || progress.concluded !== progress.until || progress.until <= end) return false;
  if (history.earliestAfter(cluster, progress.lastBlock) !== undefined) return false;
  const { basis, dumpEnd } = premisesOf(store, cluster);
  return progress.basis === basis && progress.until > dumpEnd;
}
