import type { World } from '../../admission/ruling.ts';
import type { Replay } from '../replay/observer.ts';
import type { Trial } from '../replay/trial.ts';
import type { Space } from '../state/cluster-state.ts';
import { ownershipOf } from './attribution.ts';
import { partsOfId, type Status } from './finding.ts';
import { type Case, POD_CREATE } from './findings.ts';
import type { Forecast } from './forecast.ts';
import type { LiveWorkload } from './next-requests.ts';
import { POD_SECURITY } from './objection.ts';
import { POD_HOLDERS } from './workloads.ts';

/** How one workload stands under one scenario at the end of the history. */
export interface Standing {
  readonly workload: string;
  readonly alive: LiveWorkload | undefined;
  readonly past: readonly Case[];
  /** Whether its next pod could not be judged. */
  readonly hasDoubt: boolean;
  /** Whether its namespace is gone. */
  readonly isGone: boolean;
  readonly space: Space;
  readonly trial: Trial;
  readonly world: World;
  readonly replay: Replay;
}

const stepOf = ({ objection }: Case, { chain }: World) => chain.find(({ plugin }) => plugin.name === objection.plugin);

const wasAlwaysRefused = ({ requests, refusedAlready }: Case): boolean => refusedAlready === requests;

/** The status of a past case that the workload's next pod does not repeat. */
export function statusOf(it: Case, standing: Standing): Status {
  const { workload, alive, isGone, space } = standing;
  const { state } = standing.replay;
  if (it.isDebug || / (CONNECT|DELETE)$|^pods\/eviction /.test(it.kind)) return 'one-off';
  const { kind } = partsOfId(workload);
  const ifAlive = stillStands(it, standing) ? 'failing' : 'fixed';
  if (kind === 'Pod' || kind === 'Job') {
    // One run that passes says nothing of the others that share its generated name.
    const isSingle = alive && !alive.isOver && (it.isStatic || !workload.endsWith('-'));
    return isSingle ? ifAlive : 'one-off';
  }
  const holder = POD_HOLDERS.get(kind);
  const isObject = !holder && it.resource !== 'pods' && workload.endsWith(`/${it.name}`);
  const exists = isObject
    ? state.entry(it.resource, it.resource === 'namespaces' ? '' : space.name, it.name) !== undefined
    : alive !== undefined;
  const isKnownAbsent = isObject || (holder !== undefined && state.dumped.has(holder));
  if (isGone || (!exists && ownershipOf(space).deleted.has(workload))) return 'removed';
  if (!exists && isKnownAbsent) return wasAlwaysRefused(it) || !it.kind.match(/WRITE|CREATE/) ? 'one-off' : 'removed';
  return ifAlive;
}

function stillStands(it: Case, { alive, hasDoubt, world }: Standing): boolean {
  const step = stepOf(it, world);
  const isChanged = step !== undefined && world.isChanged(step);
  // A quota that refused one rollout will refuse the next, whatever has passed since.
  if (isChanged && step.plugin.tracksUsage && it.objection.message.includes('exceeded quota')) return true;
  if (!it.stands) return false;
  // The next pod is judged for real only by what the scenario changes.
  const isJudged = isChanged && !step.plugin.tracksUsage && !step.plugin.replaysRecord;
  return !(alive && !hasDoubt && isJudged && (it.kind === POD_CREATE || step.plugin.name === POD_SECURITY));
}

/**
 * Whether the real cluster refuses it too, for a cause that the scenario does not bring.
 * Where the scenario sets a Pod Security level, the report decides that by the level in force.
 */
export function isBrokenToday(it: Case | undefined, next: Forecast | undefined, standing: Standing): boolean {
  const { trial, space, world } = standing;
  if (world.verifies) return true;
  if (it?.objection.action !== 'deny' || !wasAlwaysRefused(it)) return false;
  if (it.objection.plugin === POD_SECURITY && trial.proposedLevel(space.name)) return false;
  const isBrought = (rule: string | undefined) => trial.scenario.manifests.some(({ name }) => name === rule);
  if ((next ?? it).objection.causes.some(({ rule }) => isBrought(rule))) return false;
  return !next || (stepOf(it, world)?.plugin.isExtension === true && !next.ruling.isAltered);
}
