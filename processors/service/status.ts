import type { Partition } from '../../ingest/kafka/delivery.ts';

export interface Status {
  /** Why the service cannot do its work. It is ready when there are none. */
  readonly problems: string[];
  /** Whether all the input that it knows of is stored and judged, or forwarded. */
  readonly caughtUp: boolean;
  /** Counted since the process started. */
  readonly events: number;
  readonly deadLetters: number;
  readonly bufferedBytes: number;
  readonly partitions: (Partition & { readonly lag: number })[];
  readonly scenarios: ScenarioStatus[];
}

export interface ScenarioStatus {
  readonly name: string;
  readonly state: 'replaying' | 'live';
  /** From 0 to 1. */
  readonly progress: number;
}
