import type { CronJob } from 'kubernetes-types/batch/v1.js';
import { type Level, PREFIX, parsePolicy } from '../../admission/pod-security/policy.ts';
import { REAL } from '../../store/results.ts';
import type { Observer } from '../replay/observer.ts';
import { type ClusterState, type Space, sectionOf } from '../state/cluster-state.ts';
import { objectOf } from '../state/entry.ts';
import { observedStandard } from '../state/observed-standard.ts';

/** How a namespace really stands at the end of the history. */
export interface NamespaceSummary {
  /** Writes that got verdicts, and refused ones that proved to have failed outside admission. */
  readonly judged: number;
  readonly failed: number;
  /** AdmissionReviews, which have no outcome to compare with. */
  readonly unrecorded?: number;
  readonly enforce: Level | 'unknown';
  readonly enforceVersion?: string;
  /** Set when neither a label nor the log shows a level, so that the cluster's default holds. */
  readonly isDefault?: true;
  readonly labels?: Readonly<Record<string, string>>;
  readonly createdAt?: string;
  /** Set when it is deleted or terminating, or never existed. */
  readonly deleted?: true;
  /** Its CronJobs. Kept only in a database, for the plan. */
  readonly schedules?: readonly Schedule[];
}

export interface Schedule {
  readonly name: string;
  readonly schedule: string;
  readonly timeZone?: string;
}

/** What one scenario made of one namespace, besides its findings. */
export interface ScenarioSummary {
  /** The Pod Security level that the scenario sets here. */
  readonly level?: Level;
  readonly denied: number;
  readonly newlyDenied: number;
  readonly newlyAllowed: number;
  /** `workloads` are those whose next pod cannot be judged. */
  readonly unknown: readonly { reason: string; plugin: string; requests: number; dryRuns: number; workloads: number }[];
  readonly assumptions: readonly string[];
  readonly exercised: readonly { rule: string; evaluated: number; unknown: number; workloads: number }[];
}

export const countsOf = (space: Space) => sectionOf(space, 'counts', () => ({ requests: 0, failed: 0, unrecorded: 0 }));

export function isNamespaceGone({ name }: Space, state: ClusterState): boolean {
  const entry = state.table('namespaces', '')?.entries.get(name);
  return entry === null || objectOf(entry)?.metadata?.deletionTimestamp !== undefined;
}

export const namespaceSummary: Observer = {
  judged({ logged, space }) {
    if (!logged.request.status) countsOf(space).unrecorded++;
  },

  conclude(space, out, { state, keepsHistory }) {
    const { requests, failed, unrecorded } = countsOf(space);
    const entry = state.entry('namespaces', '', space.name);
    const { labels, creationTimestamp } = objectOf(entry)?.metadata ?? {};
    const labelled = labels?.[`${PREFIX}enforce`] ? parsePolicy(labels).enforce : undefined;
    const enforced = labelled ?? observedStandard(space) ?? (objectOf(entry) && parsePolicy(labels).enforce);
    const neverExisted = !entry && space.tables.size === 0 && state.isAbsent('namespaces', '', space.name);
    const summary: NamespaceSummary = {
      judged: requests - failed,
      failed,
      unrecorded: unrecorded || undefined,
      enforce: enforced?.level ?? 'unknown',
      enforceVersion: enforced?.version,
      isDefault: (enforced && !labelled && !observedStandard(space)) || undefined,
      labels,
      createdAt: creationTimestamp,
      deleted: neverExisted || isNamespaceGone(space, state) || undefined,
      schedules: keepsHistory ? schedulesOf(space, state) : undefined,
    };
    out.summary(REAL, 'namespace', summary);
  },
};

function schedulesOf({ name: namespace }: Space, state: ClusterState): Schedule[] | undefined {
  const schedules = [...state.entries('cronjobs.batch', namespace)].flatMap(([name, entry]) => {
    const { schedule, timeZone } = objectOf<CronJob>(entry)?.spec ?? {};
    return typeof schedule === 'string' ? [{ name, schedule, timeZone }] : [];
  });
  return schedules.length > 0 ? schedules : undefined;
}
