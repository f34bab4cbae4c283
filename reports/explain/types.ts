// Types only, so that the web page can import them. Env values, arguments and ConfigMap data are masked throughout.
import type { Reason } from '../../admission/plugin.ts';
import type { Verdict } from '../../admission/ruling.ts';
import type { Json, Operation } from '../../kube/types.ts';

/** Clients choose ids, so several requests may have one. */
export interface Explanation {
  readonly id: string;
  /** In time order. Empty when the history has no write with this id. */
  readonly matches: readonly ExplainedRequest[];
  /** What the search left out, as sentences. */
  readonly caveats: readonly string[];
}

export interface ExplainedRequest {
  readonly time: string;
  readonly cluster: string;
  readonly user: string;
  readonly impersonator?: string;
  readonly userAgent: string;
  readonly operation: Operation;
  /** With its group and subresource: `deployments.apps/scale`. */
  readonly resource: string;
  readonly namespace: string;
  readonly name: string;
  readonly dryRun?: true;
  readonly workload?: string;
  readonly author?: string;
  /** What the server answered. Absent for an AdmissionReview. */
  readonly actual?: { readonly code: number; readonly message?: string };
  /** The namespace's real labels at that moment. A dump may be newer than the request. */
  readonly namespaceLabels?: { readonly labels: Readonly<Record<string, string>>; readonly source: 'log' | 'dump' };
  /** The standard that the server says it enforced on this pod. */
  readonly enforced?: string;
  /** What the real cluster's webhooks changed. */
  readonly injections: readonly Injection[];
  /** The object that validation really saw. */
  readonly object?: Json;
  /** Empty for a request that failed outside admission. */
  readonly scenarios: readonly Passage[];
}

export interface Injection {
  readonly configuration: string;
  readonly webhook: string;
  /** Empty when the log does not hold the patch. */
  readonly changes: readonly FieldChange[];
}

export interface FieldChange {
  /** `spec.containers[0].resources`. */
  readonly path: string;
  readonly op: string;
  readonly value?: Json;
}

/** One request's way through the chain under one scenario. */
export interface Passage {
  readonly scenario: string;
  readonly verdict: Verdict;
  readonly plugin?: string;
  readonly code?: number;
  /** The refusal, or why the verdict is unknown. */
  readonly message?: string;
  readonly warnings: readonly string[];
  readonly steps: readonly ChainStep[];
  readonly causes: readonly Cause[];
  readonly assumptions: readonly string[];
}

export interface ChainStep {
  readonly plugin: string;
  readonly phase: 'mutate' | 'validate';
  /** `recorded`: the scenario leaves it alone, so it does what it really did. */
  readonly basis: 'evaluated' | 'recorded';
  readonly outcome: 'passed' | 'denied' | 'unknown';
  readonly message?: string;
  readonly lookups: readonly Lookup[];
  readonly changes: readonly FieldChange[];
}

/** An object of the cluster that a step read. */
export interface Lookup {
  readonly resource: string;
  readonly namespace: string;
  /** Absent for a list that held nothing. */
  readonly name?: string;
  readonly source: 'log' | 'dump' | 'scenario' | 'absent' | 'unknown';
  /** The part that admission reads: a namespace's labels, a quota's spec. */
  readonly content?: Json;
}

export interface Cause extends Reason {
  /** The offending fields. One without a `value` is unset. */
  readonly fields: readonly { readonly path: string; readonly value?: Json }[];
}
