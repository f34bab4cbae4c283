// Types only, so that the web page can import them. Times are RFC 3339, and an absent `to` means "still so".
import type { Level } from '../../admission/pod-security/policy.ts';
import type { ClusterCoverage } from '../types.ts';

export type Question = 'weakenings' | 'violations' | 'running' | 'levels' | 'exemptions' | 'trend' | 'fixes';

/** The answers to the questions that were asked. Each list is one page; `totals` has its full length. */
export interface History {
  readonly coverage: HistoryCoverage;
  readonly totals: { readonly [List in Question | 'possibleWeakenings']?: number };
  /** Newest first. */
  readonly weakenings?: readonly Weakening[];
  /** Changes that may have weakened something: a rule was rewritten, or no input shows one side of the change. */
  readonly possibleWeakenings?: readonly Weakening[];
  /** With `violations` or `running`: all pods of the range or instant. */
  readonly pods?: PodCounts;
  /** Baseline first, then by pods. */
  readonly violations?: readonly ViolatingWorkload[];
  /** The pods at the instant `at`, or else at the end of the range. The worst come first. */
  readonly running?: readonly PodRun[];
  /** Namespaces whose level changed come first. */
  readonly levels?: readonly NamespaceLevels[];
  readonly exemptions?: readonly ExemptionUse[];
  /** Oldest first. A page counts back from the last day. */
  readonly trend?: readonly TrendDay[];
  /** Newest first. */
  readonly fixes?: readonly Fix[];
  readonly timeToFix?: readonly TimeToFix[];
}

export interface HistoryCoverage {
  /** What was asked for. */
  readonly since?: string;
  readonly until?: string;
  readonly at?: string;
  /** Pods are held to the standards of each cluster's `version`. */
  readonly clusters: readonly ClusterCoverage[];
  /** What the answers cannot show, as sentences. */
  readonly caveats: readonly string[];
}

/** Under impersonation `user` is the borrowed name, and `impersonator` the one who signed in. */
export interface Actor {
  readonly user: string;
  readonly impersonator?: string;
}

/** The laxest standard that a pod fails: one that fails Baseline fails Restricted too. */
export type Fails = 'baseline' | 'restricted' | 'nothing' | 'unknown';

export interface Place {
  readonly cluster: string;
  readonly namespace: string;
}

export interface Conduct extends Place {
  readonly workload: string;
  /** Set for ephemeral containers, which are kept apart from the pod that hosts them. */
  readonly debug?: true;
  readonly fails: Fails;
  /** The ids of the Pod Security checks that it fails. */
  readonly controls: readonly string[];
  /** Under impersonation: `on-call (as break-glass)`. */
  readonly author?: string;
  readonly from: string;
  readonly to?: string;
}

/** One pod, from its creation until it finished or was deleted. */
export interface PodRun extends Conduct {
  readonly pod: string;
  /** The request that made it, for `explain`. */
  readonly id?: string;
}

export interface ViolatingWorkload extends Conduct {
  readonly pods: number;
  /** The request that made the latest of them. */
  readonly example?: string;
}

export interface PodCounts {
  readonly total: number;
  readonly failBaseline: number;
  /** Includes those that fail Baseline. */
  readonly failRestricted: number;
  readonly unknown: number;
}

export interface Weakening extends Place {
  readonly kind: 'label' | 'policy' | 'webhook' | 'quota';
  /** `Namespace/payments`, `ValidatingAdmissionPolicyBinding/no-latest`. `namespace` is empty for a cluster-wide one. */
  readonly object: string;
  /** What was given up, one phrase each: `enforce: restricted -> privileged`, `deleted`. */
  readonly changes: readonly string[];
  /** For a Pod Security label: `restricted`, or `restricted:v1.30` when pinned. */
  readonly before?: string;
  readonly after?: string;
  readonly from: string;
  readonly to?: string;
  /** Until it was restored, or else until the end of the log. */
  readonly seconds: number;
  /** Absent when the log lacks the write, and only an annotation or a dump shows the change. */
  readonly by?: Actor;
  readonly id?: string;
  readonly restoredBy?: Actor;
  /** The pods that got in meanwhile: for `enforce`, those not known to pass the earlier level. The first 20 of `admittedCount`. */
  readonly admitted: readonly PodRun[];
  readonly admittedCount: number;
}

export interface LevelPeriod {
  readonly enforce: Level | 'unknown';
  readonly version?: string;
  /** What shows it: a write of the labels, pods' audit annotations, a dump, or the lack of a label. */
  readonly source?: 'label' | 'annotation' | 'dump' | 'default';
  /** Absent when it began before the log. */
  readonly from?: string;
  readonly to?: string;
  readonly by?: Actor;
  readonly id?: string;
}

export interface NamespaceLevels extends Place {
  readonly periods: readonly LevelPeriod[];
}

/** Pods that Pod Security let through unexamined. `from` and `to` are the first and the last use. */
export interface ExemptionUse extends ViolatingWorkload {
  /** `namespace`, `user` or `runtimeClass`. */
  readonly exemption: string;
  /** Who sent the requests. */
  readonly by: Actor;
}

/** The pods that ran at some time of one UTC day. */
export interface TrendDay extends PodCounts {
  readonly day: string;
  /** Pods by the check that they fail. */
  readonly controls: Readonly<Record<string, number>>;
}

/** From a workload's first pod that failed a level to its first that passed it. */
export interface Fix extends Place {
  readonly workload: string;
  readonly level: 'baseline' | 'restricted';
  readonly controls: readonly string[];
  readonly from: string;
  readonly to: string;
  readonly seconds: number;
  readonly fixedBy?: string;
}

export interface TimeToFix {
  readonly level: 'baseline' | 'restricted';
  readonly fixed: number;
  readonly medianSeconds?: number;
  readonly longestSeconds?: number;
  /** Workloads with a failing pod still running at the end of the range, and how long the oldest has failed. */
  readonly open: number;
  readonly oldestOpenSeconds?: number;
}
