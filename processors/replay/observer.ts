import type { Ruling } from '../../admission/ruling.ts';
import type { Micros } from '../../kube/types.ts';
import type { Finding } from '../findings/finding.ts';
import type { Change, ClusterState, Space } from '../state/cluster-state.ts';
import type { LoggedRequest, Surroundings } from './logged-request.ts';
import type { Trial } from './trial.ts';

/** One request with its rulings, before it changes the state. */
export interface Judged {
  readonly logged: LoggedRequest;
  readonly identity: number;
  /** The namespace that it is reported under. For a request to a Namespace, that one. */
  readonly space: Space;
  /** The name that the state keeps its object under. */
  readonly key: string;
  /** By trial. Undefined where nothing in the scenario concerns the request, which was allowed. */
  readonly rulings: readonly (Ruling | undefined)[];
}

/** What an observer can read and write. Whatever it keeps goes into sections of a space, where checkpoints find it. */
export interface Replay extends Surroundings {
  readonly state: ClusterState;
  readonly trials: readonly Trial[];
  /** When the log of this cluster starts. */
  readonly logStart: Micros;
  /** Whether the database outlives the run. Only then can anyone ask for history, a plan or fixes. */
  readonly keepsHistory: boolean;
  /** Whether it also works out what is true of the real cluster, which the database may have already. */
  readonly recordsReality: boolean;
  /** Records something that happens now. `scenario` is `REAL` for what is true of the real cluster. */
  fact(scenario: string, namespace: string, kind: string, data: unknown): void;
}

/** Takes what holds of one namespace at the end of the history so far. */
export interface Summarizer {
  summary(scenario: string, kind: string, data: unknown): void;
  finding(finding: Omit<Finding, 'cluster'>): void;
}

/** For an observer that answers later questions about the real cluster. */
export const ifRealityIsRecorded = ({ recordsReality }: Replay): boolean => recordsReality;

/** Follows a replay to derive something from it. It hears of each namespace from one worker only. */
export interface Observer {
  /** Default: always. One that a replay has no use for hears nothing. */
  isNeeded?(replay: Replay): boolean;
  /** A request that got verdicts. One that no scenario can affect, on an object that nothing reads, is passed over. */
  judged?(judged: Judged, replay: Replay): void;
  /** A request that failed outside admission, as for an object that does not exist. */
  failed?(logged: LoggedRequest, space: Space, replay: Replay): void;
  /** An object really changed: through that request, or else as a dump shows. The state already holds `after`. */
  changed?(change: Change, cause: Judged | undefined, replay: Replay): void;
  /** Called again whenever the namespace has changed, so it must change nothing itself. */
  conclude?(space: Space, out: Summarizer, replay: Replay): void;
}
