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
  readonly enforce: Level | 'unknown';
  readonly enforceVersion?: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly createdAt?: string;
  /** Set when it is deleted or terminating, or never existed. */
  readonly deleted?: true;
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

export const countsOf = (space: Space) => sectionOf(space, 'counts', () => ({ requests: 0, failed: 0 }));

export function isNamespaceGone({ name }: Space, state: ClusterState): boolean {
  const entry = state.table('namespaces', '')?.entries.get(name);
  return entry === null || objectOf(entry)?.metadata?.deletionTimestamp !== undefined;
}

export const namespaceSummary: Observer = {
  conclude(space, out, { state }) {
    const { requests, failed } = countsOf(space);
    const entry = state.entry('namespaces', '', space.name);
    const { labels, creationTimestamp } = objectOf(entry)?.metadata ?? {};
    const labelled = labels?.[`${PREFIX}enforce`] ? parsePolicy(labels).enforce : undefined;
    const enforced = labelled ?? observedStandard(space) ?? (objectOf(entry) && parsePolicy(labels).enforce);
    const neverExisted = !entry && space.tables.size === 0 && state.isAbsent('namespaces', '', space.name);
    const summary: NamespaceSummary = {
      judged: requests - failed,
      failed,
      enforce: enforced?.level ?? 'unknown',
      enforceVersion: enforced?.version,
      labels,
      createdAt: creationTimestamp,
      deleted: neverExisted || isNamespaceGone(space, state) || undefined,
    };
    out.summary(REAL, 'namespace', summary);
  },
};
