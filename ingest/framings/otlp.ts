import { createRequire } from 'node:module';
import type { Type } from 'protobufjs';
import type { JsonObject } from '../../kube/types.ts';
import { skip } from '../context.ts';
import { Reason } from '../reasons.ts';
import { unwrap } from '../unwrap.ts';
import type { Framing } from './framing.ts';

/** The fields of opentelemetry/proto/logs/v1/logs.proto that lead to a record's body. */
const SCHEMA = `syntax = "proto3";
  message LogsData { repeated ResourceLogs resource_logs = 1; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scope_logs = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeLogs { repeated LogRecord log_records = 2; }
  message LogRecord { fixed64 time_unix_nano = 1; AnyValue body = 5; repeated KeyValue attributes = 6; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }
  message AnyValue { oneof value {
    string string_value = 1; bool bool_value = 2; int64 int_value = 3; double double_value = 4;
    ArrayValue array_value = 5; KeyValueList kvlist_value = 6; bytes bytes_value = 7;
  } }`;

const protobuf = (): typeof import('protobufjs') => createRequire(import.meta.url)('protobufjs');
let logsData: Type | undefined;

/** OTLP in protobuf, the default of the OpenTelemetry Collector's Kafka exporter. It becomes OTLP's JSON form. */
export const otlp: Framing = {
  name: 'otlp',
  // Field 1, a length of 128 or more, then field 1 or 2 of the ResourceLogs.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the format is binary
  matches: (head) => /^\n[\x80-\xff]{1,4}[\0-\x7f][\n\x12]/.test(head),
  cut(bytes) {
    const reader = protobuf().Reader.create(bytes);
    let end = 0;
    try {
      while (reader.pos < reader.len) end = reader.skipType(reader.uint32() & 7).pos;
    } catch {
      // The last field goes on beyond these bytes.
    }
    return end > 0 ? { end } : undefined;
  },
  read(bytes, context) {
    logsData ??= protobuf().parse(SCHEMA).root.lookupType('LogsData');
    let logs: JsonObject;
    try {
      logs = logsData.toObject(logsData.decode(bytes), { longs: String, bytes: String });
    } catch {
      skip(Reason.protobuf, context);
      return;
    }
    unwrap(logs, context);
  },
};
