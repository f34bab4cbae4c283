import type { Coverage } from '../types.ts';

/** What a log holds, or will hold, of the objects written to one resource. */
export interface ResourceEvidence {
  /** `pods`, `deployments.apps`, `pods/binding`, `deployments.apps/scale`. */
  readonly resource: string;
  readonly objects: 'all' | 'some' | 'none';
  /** What is lacking and why, unless nothing is. */
  readonly note?: string;
  /** Whether an audit-policy rule would bring what is lacking. No rule brings back what an export has cut. */
  readonly needsRule: boolean;
  /** Of a log only. */
  readonly writes?: number;
}

export interface Answer {
  readonly question: string;
  readonly answer: 'yes' | 'partly' | 'no';
  /** The resources that stand in the way of a yes. */
  readonly lacking: readonly string[];
}

export interface AuditRule {
  readonly level: 'RequestResponse';
  readonly verbs: readonly string[];
  readonly resources: readonly { readonly group: string; readonly resources: readonly string[] }[];
}

/** What `doctor` says of a log or of an audit policy. */
export interface Diagnosis {
  /** Absent for a policy. */
  readonly log?: Pick<Coverage, 'events' | 'reads' | 'clusters' | 'unreadable'>;
  readonly answers: readonly Answer[];
  readonly resources: readonly ResourceEvidence[];
  /** What else stands in the way. */
  readonly advice: readonly string[];
  /** To put first in the audit policy. Empty when no rule would help. */
  readonly rules: readonly AuditRule[];
}
