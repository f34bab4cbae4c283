import { MAX_EVENT_BYTES, MAX_INFLATED_BYTES, MAX_WRAPPING, MIB } from './limits.ts';

/** Why input could not be read. Each completes "3 records: ...". */
export const Reason = {
  unrelated: 'not a Kubernetes audit event',
  broken: 'broken JSON',
  cutShort: 'event cut short',
  incomplete: 'event without a verb, a valid time or a readable head',
  tooLarge: `larger than ${MAX_EVENT_BYTES / MIB} MiB`,
  tooWrapped: `wrapped more than ${MAX_WRAPPING} levels deep`,
  tooInflated: `larger than ${MAX_INFLATED_BYTES / MIB} MiB once decompressed`,
  gzip: 'gzip data cut short or damaged',
  archive: 'an archive or a compression other than gzip: unpack it first',
  csv: 'broken CSV',
  avro: 'Avro that is cut short or does not fit schemas/request.avsc.json',
  empty: 'an empty message',
  kafkaBatch: `its Kafka batch is corrupt or expands past ${MAX_INFLATED_BYTES / MIB} MiB`,
  protobuf: 'broken OTLP protobuf',
} as const;

export type Reason = (typeof Reason)[keyof typeof Reason];
