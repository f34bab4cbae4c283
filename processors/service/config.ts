import type { Encoding } from '../../ingest/kafka/avro-types.ts';
import type { KafkaOptions } from '../../ingest/kafka/client.ts';
import type { Micros } from '../../kube/types.ts';
import type { Destination } from './forwarder.ts';

/** All that the service is to do, checked. It is plain data, so it can be sent to a thread. */
export interface ServiceConfig {
  /** That of events which name none. */
  readonly cluster: string;
  readonly workers?: number;
  readonly kafka?: KafkaOptions;
  /** The topics to read, each with the cluster of its events, if that was given. */
  readonly topics: ReadonlyMap<string, string | undefined>;
  readonly group: string;
  readonly output: { readonly database: DatabaseConfig } | { readonly forward: Destination };
}

export interface DatabaseConfig {
  readonly path: string;
  /** The URLs of the webhooks that may be called, by name. */
  readonly endpoints: ReadonlyMap<string, string>;
  readonly retention?: Micros;
  readonly verdicts?: { readonly topic: string; readonly encoding: Encoding };
}
