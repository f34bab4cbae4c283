// Types only, so that the web page can import them.
import type { Verdict } from '../../admission/ruling.ts';

/** What changes in going from scenario `a` to scenario `b`. */
export interface Comparison {
  readonly a: string;
  readonly b: string;
  /** `a` allows and `b` denies. */
  readonly newlyDenied: Differences;
  /** `a` denies and `b` allows. */
  readonly newlyAllowed: Differences;
  /** One has a verdict and the other lacks the evidence. */
  readonly undecided: Differences;
  /** What the comparison cannot show, as sentences. */
  readonly caveats: readonly string[];
}

export interface Differences {
  readonly requests: number;
  readonly workloads: number;
  /** One page of the workloads: those whose next pod differs first, then by requests. */
  readonly items: readonly Difference[];
}

export interface Difference {
  readonly cluster: string;
  readonly namespace: string;
  readonly workload: string;
  readonly plugin: string;
  /** Whether it is failing now under one scenario only. Such a workload may have no request in the log. */
  readonly nextPod: boolean;
  readonly reasons: readonly string[];
  /** The refusal, or why a verdict is unknown. */
  readonly message?: string;
  readonly author?: string;
  readonly requests: number;
  /** The latest five of them. */
  readonly examples: readonly DifferingRequest[];
}

export interface DifferingRequest {
  readonly id: string;
  readonly time: string;
  readonly name: string;
  readonly a: Verdict;
  readonly b: Verdict;
}
