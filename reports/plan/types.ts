// The migration plan and the fixes, as `-o json` prints them. Types only, so that the web page can import them.
import type { Exemption, Remedy, Risk, Role } from '../../processors/fixes/types.ts';
import type { BlindSpot, Level } from '../types.ts';

export type { Exemption, Remedy, Risk };

export interface Plan {
  readonly blindSpots: readonly BlindSpot[];
  /** Every namespace that still exists, by cluster and name. */
  readonly namespaces: readonly NamespacePlan[];
  /** What to do next, the most unlocked for the least work first. */
  readonly actions: readonly Action[];
  readonly unfixable: readonly Unfixable[];
  /** CronJobs that the log is too short to have seen run. */
  readonly rareJobs: readonly RareJob[];
}

/** What keeps a namespace from the level above its planned one. */
export type Hold = 'workloads' | 'one-offs' | 'unknown' | 'no-state' | 'untried';

export interface NamespacePlan {
  readonly cluster: string;
  readonly name: string;
  /** The level that it enforces now, and the one that it will once the labels are applied. */
  readonly current: Level | 'unknown';
  readonly planned: Level | 'unknown';
  /** Absent at `restricted`. */
  readonly hold?: Hold;
  /** The workloads behind a hold of `workloads` or `one-offs`. */
  readonly blockers: readonly string[];
  /** The labels to set. Empty when nothing is to change. */
  readonly labels: Readonly<Record<string, string>>;
  /** Whether its present labels are known. If not, the command refuses to replace any. */
  readonly isSeen: boolean;
  readonly command?: string;
}

export interface Action {
  readonly kind: 'injector' | 'workloads' | 'one-offs';
  /** One line: `change the injector mesh-injector`. */
  readonly title: string;
  /** The namespaces that this alone takes up a level, and those that need something else too. */
  readonly unlocks: readonly Step[];
  readonly helps: readonly Step[];
  /** How many things there are to change in one of them, and the greatest risk among those changes. */
  readonly size: number;
  readonly risk?: Risk;
  readonly authors: readonly string[];
}

export interface Step {
  readonly cluster: string;
  readonly namespace: string;
  readonly level: Level;
}

/** A workload whose job needs the node. */
export interface Unfixable {
  readonly cluster: string;
  readonly namespace: string;
  readonly workload: string;
  readonly role: Role;
  readonly reasons: readonly string[];
  /** Absent when replay proved none sufficient. */
  readonly exemption?: Exemption;
}

export interface RareJob {
  readonly cluster: string;
  readonly namespace: string;
  readonly workload: string;
  readonly schedule: string;
  readonly periodSeconds: number;
}

export interface Fixes {
  readonly scenario: string;
  readonly blindSpots: readonly BlindSpot[];
  /** One for each workload that fails Pod Security, by cluster, namespace and workload. */
  readonly fixes: readonly Fix[];
  /** Failing findings of other plugins, for which no patch is worked out. */
  readonly otherFindings: number;
}

export interface Fix extends Remedy {
  readonly cluster: string;
  readonly namespace: string;
  /** `command` is there when the patch belongs on the object itself, that is, when there is no `owner`. */
  readonly steps: readonly (Remedy['steps'][number] & { readonly command?: string })[];
}
