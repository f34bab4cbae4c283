import type { Level } from '../../admission/pod-security/policy.ts';

/** `safe` nearly always is; `risky` may break the container; `manual` takes away what it was built to use. */
export const RISKS = ['safe', 'risky', 'manual'] as const;
export type Risk = (typeof RISKS)[number];

export type Role = 'network plugin' | 'storage driver' | 'node agent' | 'static pod';

/** The changes of one risk. */
export interface PatchStep {
  readonly risk: Risk;
  /** In words: `container "web": set securityContext.allowPrivilegeEscalation=false`. */
  readonly changes: readonly string[];
  /** A strategic merge patch of the workload; of its pod, where its kind has no known template. */
  readonly patch: object;
}

/** Where a change belongs, when a patch of the live object would be refused or undone. */
export interface Owner {
  /** `manifest`: an object that cannot be patched, such as a Pod or a Job, or whose own template is unseen. */
  readonly kind: 'operator' | 'helm' | 'static' | 'manifest';
  readonly name: string;
}

/** An entry for `exemptions` in the PodSecurityConfiguration, with which the workload's next pod was admitted. */
export interface Exemption {
  readonly kind: 'usernames' | 'runtimeClasses' | 'namespaces';
  readonly values: readonly string[];
}

/** How to make one workload's next pod pass Pod Security. */
export interface Remedy {
  readonly workload: string;
  readonly level: Level;
  readonly author?: string;
  /** The safest first. Empty when the template is not at fault, or is unseen. */
  readonly steps: readonly PatchStep[];
  /** Whether the chain admitted its next pod, injections included, with every step applied. */
  readonly verified: boolean;
  /** If not: what the chain still had against it. */
  readonly remaining: readonly string[];
  /** The webhook whose additions fail, whatever is done to the template. */
  readonly injector?: string;
  readonly owner?: Owner;
  /** Set when the access that it is refused is its very job. */
  readonly role?: Role;
  /** The narrowest that is sufficient, where a step is `manual`. */
  readonly exemption?: Exemption;
}
