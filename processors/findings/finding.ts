import type { Reason } from '../../admission/plugin.ts';
import { remembering } from '../../kube/remember.ts';

export type Status = 'failing' | 'fixed' | 'removed' | 'one-off';

/** What one plugin has against one workload under one scenario. */
export interface Finding {
  readonly scenario: string;
  readonly cluster: string;
  readonly namespace: string;
  /** The top owner, as `Kind/name`. */
  readonly workload: string;
  readonly plugin: string;
  /** Only `deny` refuses anything. A policy's Warn and Audit results are reported apart. */
  readonly action: 'deny' | 'warn' | 'audit';
  readonly status: Status;
  /** The summaries of `causes`. */
  readonly reasons: readonly string[];
  readonly causes: readonly Reason[];
  /** The server's words for the next pod, or else for the latest request. */
  readonly message: string;
  readonly requests: number;
  /** How many of those the real cluster refused too. */
  readonly refusedAlready: number;
  /** How many pods those were for. A controller's retries count once. */
  readonly pods: number;
  /** Absent when only its next pod shows it. */
  readonly firstSeen?: string;
  readonly lastSeen?: string;
  /** The latest request's id. */
  readonly example?: string;
  /** Under impersonation: `dave (as breakglass)`. */
  readonly author?: string;
  readonly injectedBy?: string;
  /** With `injectedBy`: whether the template would pass without the injection. */
  readonly templatePasses?: boolean;
  /** Set for ephemeral containers, which are reported apart from the workload that hosts them. */
  readonly debug?: true;
  /** Set for the mirror pods of static pods, which are defined in files on their nodes. */
  readonly static?: true;
  /** For Pod Security: whether Baseline refuses it too. */
  readonly failsBaseline?: boolean;
  /** Set by the report when the real cluster refuses this as it is, so that the change is not to blame. */
  readonly brokenToday?: true;
  /** For a quota: set when the workload's pods get their requests or limits from a LimitRange. */
  readonly defaultedBy?: 'LimitRange';
  /** For a quota: the most pods that were missing at once, and for how long any were. */
  readonly shortfall?: { readonly pods: number; readonly seconds: number };
}

/** Takes `Kind/name` apart. */
export const partsOfId = remembering(10_000, (id: string) => {
  const [kind = '', name = ''] = id.split('/');
  return { kind, name };
});

/** Whoever ran a one-off will run it again. */
export const isOpen = ({ status, action }: Finding): boolean =>
  action === 'deny' && (status === 'failing' || status === 'one-off');

/** Whether the change would refuse something that works today and is still wanted. */
export const isBlocking = (finding: Finding): boolean => isOpen(finding) && !finding.brokenToday;
