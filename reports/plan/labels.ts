import { LEVELS, type Level, type Policy, PREFIX } from '../../admission/pod-security/policy.ts';
import type { Assessment } from '../assessment.ts';
import { failuresAt, isSettled, rank, safeLevelOf, trialsOf } from '../standing.ts';
import type { Tried } from '../survey.ts';
import { shellCommand } from '../text/shell.ts';
import type { ClusterCoverage, Finding } from '../types.ts';
import type { Hold, NamespacePlan } from './types.ts';

export interface Planned {
  readonly plan: NamespacePlan;
  /** The level above the planned one, and the open findings that fail it. */
  readonly next: Level;
  readonly blockers: readonly Finding[];
  /** Whether there can be nothing else in the way. */
  readonly isCertain: boolean;
}

export interface Setting {
  readonly tried: readonly Tried[];
  readonly cluster: ClusterCoverage;
  readonly defaults: Policy;
}

const above = (level: Level | 'unknown'): Level => LEVELS[Math.max(1, rank(level) + 1)] ?? 'restricted';
const minorIn = (version: string | undefined): number => Number(/^v1\.(\d+)$/.exec(version ?? '')?.[1] ?? Number.NaN);

/** The labels that are safe to set on one namespace, and what keeps it from more. */
export function planNamespace({ place, enforced, findings }: Assessment, setting: Setting): Planned {
  const { tried, cluster, defaults } = setting;
  const { labels: present, createdAt } = place.real;
  const current = enforced.enforce;
  const safe = safeLevelOf(place, tried, findings);
  // Without a dump, only a namespace that the log saw being made can have no workload that the log missed.
  const isWhole = cluster.hasState || Date.parse(createdAt ?? '') >= Date.parse(cluster.from ?? '');
  const version = safe === 'unknown' ? undefined : provenVersion(safe, place, enforced.enforceVersion, setting);
  // Any label but the strictest might lower a level that is unknown.
  const raises = isWhole && version && rank(safe) > rank(current) && (current !== 'unknown' || safe === 'restricted');
  const planned = raises ? safe : current;

  const labels: Record<string, string> = raises
    ? { [`${PREFIX}enforce`]: safe, [`${PREFIX}enforce-version`]: version }
    : {};
  const advised = above(rank(safe) > rank(planned) ? safe : planned);
  for (const mode of ['warn', 'audit'] as const) {
    const level = (present?.[PREFIX + mode] ?? defaults[mode].level) as Level;
    if (rank(advised) > rank(level)) labels[PREFIX + mode] = advised;
  }

  const next = above(planned);
  const blockers = planned === 'restricted' ? [] : failuresAt(next, place, tried, findings);
  const isCertain = isWhole && current !== 'unknown' && isSettled(place, tried);
  const hold = (): Hold => {
    if (blockers.some(({ status }) => status === 'failing')) return 'workloads';
    if (!isWhole) return 'no-state';
    if (!isCertain) return 'unknown';
    return blockers.length > 0 ? 'one-offs' : 'untried';
  };
  const change = { labels, isSeen: present !== undefined };
  const plan = {
    cluster: place.cluster,
    name: place.name,
    current,
    planned,
    hold: planned === 'restricted' ? undefined : hold(),
    blockers: [...new Set(blockers.map(({ workload, debug }) => (debug ? `debugging ${workload}` : workload)))],
    ...change,
    command: Object.keys(labels).length > 0 ? shellCommand(labelCommand([place.name], change).flat()) : undefined,
  };
  return { plan, next, blockers, isCertain };
}

/** The newest version at which replay tried this level. Undefined if that would move a pinned namespace back. */
function provenVersion(
  level: Level,
  place: Assessment['place'],
  own: string | undefined,
  { tried, cluster }: Setting,
): string | undefined {
  const exact = trialsOf(place, tried, level);
  const trials = exact.length > 0 ? exact : trialsOf(place, tried, 'restricted');
  const server = minorIn(cluster.version);
  const minors = trials.map(({ scenario }) => minorIn(scenario.podSecurity?.version ?? own));
  const newest = Math.max(...minors.map((minor) => (Number.isNaN(minor) ? server : Math.min(minor, server))));
  return level === 'privileged' || newest < Math.min(minorIn(own), server) ? undefined : `v1.${newest}`;
}

/** The words of a `kubectl label`, in three parts. `kind/name` keeps any name from being read as a flag. */
export function labelCommand(names: readonly string[], { labels, isSeen }: Pick<NamespacePlan, 'labels' | 'isSeen'>) {
  return [
    ['kubectl', 'label', ...(isSeen ? ['--overwrite'] : [])],
    names.map((name) => `namespace/${name}`),
    Object.entries(labels).map(([key, value]) => `${key}=${value}`),
  ] as const;
}
