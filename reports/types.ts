// The report as `-o json` prints it. Types only, so that the web page can import them.
import type { Level } from '../admission/pod-security/policy.ts';
import type { Disagreement } from '../processors/findings/fidelity.ts';
import type { Finding } from '../processors/findings/finding.ts';

export type { Finding, Level };

/** What some scenarios would have done. Every format is drawn from this one value. Times are RFC 3339. */
export interface Report {
  readonly coverage: Coverage;
  readonly scenarios: readonly ScenarioReport[];
  /** By cluster and name. */
  readonly namespaces: readonly NamespaceReport[];
  /** Denials, by scenario, cluster, namespace and workload. A cluster-scoped object has an empty namespace. */
  readonly findings: readonly Finding[];
  /** The Warn and Audit results of policies, which refuse nothing. */
  readonly advisories: readonly Finding[];
  readonly untested: readonly UntestedRule[];
  /** Present when `as-is` is among the scenarios. */
  readonly fidelity?: Fidelity;
  /** Present when grouped by a namespace label. */
  readonly grouping?: { readonly label: string; readonly groups: readonly Group[] };
}

/** What the answer rests on. */
export interface Coverage {
  /** What could hide a denial, the gravest first. Show these before anything that reads as good news. */
  readonly blindSpots: readonly BlindSpot[];
  /** The first and last event. Absent without a log. */
  readonly from?: string;
  readonly to?: string;
  /** The range that was asked for. */
  readonly since?: string;
  readonly until?: string;
  readonly events: number;
  readonly reads: number;
  /** Writes that got verdicts. */
  readonly judged: number;
  /** Writes that failed outside admission. */
  readonly failed: number;
  readonly clusters: readonly ClusterCoverage[];
  readonly unknown: readonly Unknown[];
  readonly unreadable: readonly UnreadableInput[];
  readonly assumptions: readonly string[];
}

export interface BlindSpot {
  readonly kind: 'no-state' | 'replay' | 'no-log' | 'unknown' | 'unreadable' | 'gap' | 'untested';
  /** Whole sentences: what is unseen, and what to do about it. */
  readonly text: string;
}

export interface ClusterCoverage {
  readonly name: string;
  readonly from?: string;
  readonly to?: string;
  /** Stretches with no event at all. */
  readonly gaps: readonly { readonly from: string; readonly to: string }[];
  /** The Kubernetes version that was modelled: `v1.34`. */
  readonly version: string;
  readonly versionSource: 'flag' | 'log' | 'default';
  /** Whether a dump shows its workloads. */
  readonly hasState: boolean;
}

/** What one scenario could not judge, for one reason. */
export interface Unknown {
  readonly scenario: string;
  readonly plugin: string;
  readonly reason: string;
  readonly requests: number;
  /** Workloads whose next pod cannot be judged. */
  readonly workloads: number;
  readonly namespaces: number;
}

export interface UnreadableInput {
  readonly reason: string;
  readonly count: number;
  readonly places: readonly string[];
  readonly mayHideWrites: boolean;
}

/**
 * How a namespace stands under a scenario.
 * - `blocked`: the change would refuse a workload that exists.
 * - `one-offs`: it would refuse only bare pods, Jobs and debug containers that are over.
 * - `unknown`: nothing is known to fail, but evidence is missing, no policy was tested or the replay has not got there.
 * - `ready`: nothing that works today would be refused, with all that the scenario brings in force.
 * - `enforcing`: it enforces the scenario's level already.
 * - `untouched`: the scenario sets levels elsewhere and changes nothing here.
 * - `deleted`: it is gone.
 */
export type State = 'blocked' | 'one-offs' | 'unknown' | 'ready' | 'enforcing' | 'untouched' | 'deleted';

/** Numbers of requests. */
export interface Counts {
  readonly denied: number;
  /** Denied here and allowed in reality, and the reverse. */
  readonly newlyDenied: number;
  readonly newlyAllowed: number;
  readonly unknown: number;
}

export interface ScenarioReport extends Counts {
  readonly name: string;
  /** `levels` sets Pod Security labels and nothing else. Only such scenarios decide `safeLevel`. */
  readonly kind: 'levels' | 'change' | 'as-is';
  /** From its `podSecurity`. */
  readonly level?: Level;
  readonly version?: string;
  readonly replay: 'complete' | 'behind' | 'unfinished';
  /** How many namespaces are in each state. */
  readonly states: Readonly<Record<State, number>>;
}

export interface Standing extends Counts {
  readonly state: State;
  /** The Pod Security level that the scenario sets here. */
  readonly level?: Level;
}

export interface NamespaceReport {
  readonly cluster: string;
  readonly name: string;
  /** Its level now. */
  readonly enforce: Level | 'unknown';
  readonly enforceVersion?: string;
  /** The strictest level that was tried and that none of its open findings fails. */
  readonly safeLevel: Level | 'unknown';
  /** Absent when no input shows the Namespace. */
  readonly labels?: Readonly<Record<string, string>>;
  readonly createdAt?: string;
  readonly deleted?: true;
  /** Its value of the label that the report is grouped by, or the empty string. */
  readonly group?: string;
  /** By scenario name. */
  readonly scenarios: Readonly<Record<string, Standing>>;
}

/** A scenario's policy or webhook that judged nothing, and so cannot be said to pass. */
export interface UntestedRule {
  readonly scenario: string;
  readonly kind: string;
  readonly name: string;
  /** Requests that it matched but that lacked the evidence. With none, it matched nothing. */
  readonly unknown: number;
}

/** How well the model, changing nothing, re-derives what the server did. */
export interface Fidelity {
  /** Requests with a verdict other than `unknown`. */
  readonly compared: number;
  readonly agreed: number;
  readonly disagreed: number;
  /** Quota decisions between overlapping requests, taken in another order than they completed in. */
  readonly races: number;
  readonly unknown: number;
  /** Up to 100 a namespace, races among them. */
  readonly disagreements: readonly (Disagreement & { readonly cluster: string; readonly namespace: string })[];
}

export interface Group {
  /** The label's value. Empty for the namespaces without it. */
  readonly name: string;
  /** By scenario name: how many of its namespaces are in each state. */
  readonly scenarios: Readonly<Record<string, Readonly<Record<State, number>>>>;
}
