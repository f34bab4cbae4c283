import type { Micros, Target, UserInfo } from '../kube/types.ts';

/** One write, decoded from its line of history. Bodies stay JSON text until someone needs them. */
export interface Request extends Target {
  /** `auditID`, or a review's `request.uid`. Clients choose it, so it is not unique. */
  readonly id: string;
  /** When it completed. */
  readonly time: Micros;
  readonly receivedAt: Micros;
  /** `create`, `update`, `patch`, `delete` or `deletecollection`; exec and attach may be `get`. */
  readonly verb: string;
  readonly uri: string;
  /** Empty for a cluster-scoped object. For a request to a Namespace, its name. */
  readonly namespace: string;
  /** Empty for a `generateName` create and a `deletecollection`. */
  readonly name: string;
  /** Whom admission saw: the impersonated user, if there was one. */
  readonly user: UserInfo;
  /** That user's name, which costs far less. */
  readonly username: string;
  /** The authenticated user's name, under impersonation only. */
  readonly impersonator: string | undefined;
  readonly userAgent: string;
  /** From the URL, from DeleteOptions or an Eviction's, or from the review. */
  readonly dryRun: boolean;
  /** The recorded outcome. Undefined for an AdmissionReview, which has none. */
  readonly status: { readonly code: number; readonly message?: string; readonly reason?: string } | undefined;
  readonly annotations: Readonly<Record<string, string>>;
  /** What the client sent: an object, a patch or DeleteOptions. A review's `options`. */
  requestJson(): string | undefined;
  /** What the server answered. A review's `object`, which is likewise past mutation. */
  responseJson(): string | undefined;
  /** A review's `oldObject`. */
  oldJson(): string | undefined;
}

/** `refused` may still prove to be no admission denial; sure failures (401, RBAC, conflict) never reach history. */
export const Outcome = { allowed: 0, refused: 1, unrecorded: 2 } as const;

/** A block's writes by column, in (time, identity) order, so that replay can pass over a line without reading it. */
export interface BlockIndex {
  readonly count: number;
  readonly times: Float64Array;
  /** A hash of what identifies the request, however it was wrapped. Equal time and identity: the same request. */
  readonly identities: Uint32Array;
  readonly outcomes: Uint8Array;
  /**
   * 1 for an allowed write that only an extension or an object count can care about: leases, events, endpoints,
   * access reviews, tokens, and status writes other than a pod finishing or a quota's, claim's or namespace's.
   */
  readonly noise: Uint8Array;
  /** Positions in `namespaces` and `targets`. */
  readonly namespaceAt: Uint32Array;
  readonly targetAt: Uint32Array;
  readonly namespaces: readonly string[];
  readonly targets: readonly Target[];
  /** Where each line lies in the block's payload. */
  readonly offsets: Uint32Array;
  readonly lengths: Uint32Array;
}

/** A block's lines, compressed with the noise apart, or left where they lie in a plain file for a run that keeps nothing. */
export type Payload =
  { readonly lines: Uint8Array; readonly noise: Uint8Array } | { readonly path: string; readonly start: number };

/** Some writes of one cluster: the unit in which history is stored. */
export interface Block {
  readonly cluster: string;
  readonly from: Micros;
  readonly to: Micros;
  /** An encoded BlockIndex. */
  readonly index: Uint8Array;
  readonly payload: Payload;
}

/** What was seen of one cluster, reads included. */
export interface Tally {
  readonly cluster: string;
  events: number;
  reads: number;
  /** Writes that surely failed outside admission. */
  failed: number;
  from: Micros;
  to: Micros;
  /** The minutes since the epoch that hold an event, from which gaps are found. */
  minutes: number[];
  /** The newest Kubernetes minor version in a control-plane user agent, with the time it was last seen. */
  version?: { minor: number; time: Micros };
}

/** Input that could not be read, summed by cause. It never quotes the input. */
export interface Unreadable {
  readonly reason: string;
  count: number;
  /** The first few places in files, as `audit.log, byte 1042`, and every message's, as `audit/2@731`. */
  places: string[];
}

/** All that a chunk of input holds. */
export interface Batch {
  readonly blocks: Block[];
  readonly tallies: Tally[];
  readonly unreadable: Unreadable[];
}

export interface ReadOptions {
  /** The cluster of events whose wrapper names none. */
  readonly cluster: string;
  /** `history` outlives the run: every line is copied and compressed. Otherwise lines may stay in their file. */
  readonly keep: 'history' | 'lines' | 'lines-without-noise-bodies';
  /** Set when more input is waiting, so that time matters more than the size of the history. */
  readonly isPressed?: boolean;
}
