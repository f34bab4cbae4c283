import type { KubeObject, Target } from '../kube/types.ts';
import type { Phase, Step } from './chain.ts';
import type { Attributes, Cluster, Context, Denial, Reason } from './plugin.ts';
import type { Rebuilt } from './rebuild.ts';
import type { Recorded } from './record.ts';

/** A request as far as the log shows it. */
export interface Evidence {
  readonly record: Recorded;
  readonly target: Target;
  readonly namespace: string;
  /** Kept here by `rebuild`, for all scenarios. */
  rebuilt?: Rebuilt;
  /** The request for one phase, around this object, which `isUnaltered` if it is the one that validation really saw. */
  attributes(phase: Phase, object: () => KubeObject, isUnaltered?: boolean): Attributes;
  /**
   * A fresh copy of the object that entered admission, with API defaults.
   * @throws {MissingEvidence}
   */
  submitted(): KubeObject;
  /** The object that validation really saw, where the log has it. */
  stored(): KubeObject | undefined;
  /** Does to a mutated object, in place, what the server does between the two phases. */
  complete(object: KubeObject): KubeObject;
}

/** The cluster at one moment and in one namespace, as it was and as a scenario would have it. */
export interface World extends Pick<Context, 'isHeard' | 'assume' | 'exercised' | 'usage' | 'call'> {
  readonly chain: readonly Step[];
  readonly minor: number;
  readonly hasDump: boolean;
  readonly cluster: Cluster;
  /** Set for `as-is`, which takes nothing from the record that it can work out. */
  readonly verifies: boolean;
  /** Whether the scenario touches this plugin, or anything that it reads here. */
  isChanged(step: Step): boolean;
  /** The changed steps, and those that speak even when unchanged. The rest have nothing to add to an allowed request. */
  readonly active: readonly Step[];

  memory<T>(plugin: string, scope: 'namespace' | 'cluster', create: () => T): T;
  /** Told of each step that the request meets, to explain a verdict. */
  readonly trace?: (entry: TraceEntry) => void;
}

export interface TraceEntry {
  readonly plugin: string;
  readonly phase: Phase;
  readonly basis: 'evaluated' | 'recorded';
  readonly outcome: 'passed' | 'denied' | 'unknown';
  readonly message?: string;
}

export interface Refusal extends Denial {
  readonly plugin: string;
}

/** A warning, or an audit annotation. */
export interface Notice {
  readonly plugin: string;
  readonly action: 'warn' | 'audit';
  readonly key?: string;
  readonly message: string;
  readonly reasons?: readonly Reason[];
}

export type Verdict = 'allow' | 'deny' | 'unknown';

/** What the chain made of one request under one scenario. */
export interface Ruling {
  readonly verdict: Verdict;
  /** The first is the server's answer. There are more only when all were asked for. */
  readonly refusals: readonly Refusal[];
  /** The first plugin that lacked evidence. */
  readonly doubt: { readonly plugin: string; readonly reason: string } | undefined;
  readonly notices: readonly Notice[];
  /** Whether the scenario's mutations left the object other than it really was. */
  readonly isAltered: boolean;
  /**
   * The object that validation saw under the scenario.
   * @throws {MissingEvidence}
   */
  object(): KubeObject;
}
