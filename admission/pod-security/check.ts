import type { Container, PodSpec } from '../../kube/pod.ts';

/** The pod or template under inspection. It may be a likeness, which lacks what `Attributes.likeness` lists. */
export interface Subject {
  readonly annotations: Readonly<Record<string, string>> | undefined;
  readonly spec: PodSpec;
  /** Init, regular and ephemeral alike, so that no check can forget a list. */
  readonly containers: readonly Container[];
}

/** Says what is wrong in the server's words, or nothing when the pod passes. */
export type Inspect = (pod: Subject) => string | undefined;

export interface Revision {
  /** The minor version of the first policy that has it. */
  readonly since: number;
  readonly inspect: Inspect;
  /** Set when it can refuse a pod that the revision before it allowed. Most only relax. */
  readonly tightens?: boolean;
}

export interface Check {
  readonly id: string;
  readonly level: 'baseline' | 'restricted';
  /** The short cause that messages give before the detail. */
  readonly reason: string;
  /** For the reason that changes with the detail. It must begin with `reason`. */
  readonly reasonFor?: (detail: string) => string;
  /** Oldest first. */
  readonly revisions: readonly Revision[];
  /** The Baseline check that this one includes, and so replaces at Restricted. */
  readonly overrides?: Check;
  /** What that check would have said, worked out from this one's detail. Undefined when the detail does not tell. */
  readonly narrow?: (detail: string) => { readonly detail: string | undefined } | undefined;
}

export interface Violation {
  /** The id of the check. */
  readonly check: string;
  readonly reason: string;
  readonly detail: string;
}

/** Windows has no such field, so a pod that declares it is excused. */
export const exceptOnWindows =
  (inspect: Inspect): Inspect =>
  (pod) =>
    pod.spec.os?.name === 'windows' ? undefined : inspect(pod);

/** Root in a user namespace is not root on the node. */
export const exceptInUserNamespace =
  (inspect: Inspect): Inspect =>
  (pod) =>
    pod.spec.hostUsers === false ? undefined : inspect(pod);
