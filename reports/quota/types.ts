/** The peak of one quota entry, and the limit proposed for it. */
export interface SizedEntry {
  /** As a quota names it: `requests.cpu`. */
  readonly name: string;
  readonly peak: string;
  /** When the peak came, and the request that led to it. Absent for what already ran when the log began. */
  readonly time?: string;
  readonly workload?: string;
  readonly rollout?: string;
  readonly author?: string;
  /** Absent when a quota on it would refuse the workloads in `unsetBy`. */
  readonly limit?: string;
  /** `limit` in whole units: cores, bytes or objects. */
  readonly limitValue?: number;
  readonly unsetBy?: readonly string[];
  /** For CPU and memory requests and pods: [seconds since 1970, use from then on, in whole units]. */
  readonly series?: readonly (readonly [number, number])[];
}

export interface SizedNamespace {
  readonly cluster: string;
  readonly name: string;
  readonly entries: readonly SizedEntry[];
  /** False when objects that no input shows may have added to the peaks. */
  readonly isComplete: boolean;
  /** The quotas that it has now. The peaks include what they refused. */
  readonly replaces: readonly string[];
  /** Quotas that it had earlier in the history. */
  readonly formerQuotas: readonly string[];
  /** A ResourceQuota, as YAML. */
  readonly manifest: string;
  /** What that quota did when the history was replayed with it in place of the present ones. Absent until then. */
  readonly verification?: { readonly refused: number; readonly unknown: number };
}

export interface QuotaSizing {
  /** In percent. */
  readonly headroom: number;
  readonly namespaces: readonly SizedNamespace[];
}
