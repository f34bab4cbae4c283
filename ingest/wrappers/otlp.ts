import type { Json, JsonObject } from '../../kube/types.ts';
import { asList, asObject, asString, at } from '../json.ts';
import { MAX_DEPTH } from '../limits.ts';
import type { Wrapper } from './wrapper.ts';

/** OpenTelemetry logs. The event is a record's body, as text or parsed, or else the record's attributes. */
export const otlp: Wrapper = {
  lists: ['resourceLogs', 'scopeLogs', 'logRecords'],
  open: (record) =>
    asList(record.resourceLogs ?? record.scopeLogs) ??
    asList(record.logRecords)?.map((entry) => ({
      time: at(entry, 'timeUnixNano'),
      body: plain(at(entry, 'body'), 0) ?? objectOf(at(entry, 'attributes'), 0),
    })),
  cluster: (record) => asString(objectOf(at(record.resource, 'attributes'), 0)['k8s.cluster.name']),
};

/** The JSON that an `AnyValue` stands for. */
function plain(value: Json | undefined, depth: number): Json | undefined {
  const any = depth > MAX_DEPTH ? undefined : asObject(value);
  if (any?.kvlistValue) return objectOf(at(any.kvlistValue, 'values'), depth + 1);
  if (any?.arrayValue)
    return (asList(at(any.arrayValue, 'values')) ?? []).map((item) => plain(item, depth + 1) ?? null);
  if (typeof any?.intValue === 'string') return Number(any.intValue);
  return any?.stringValue ?? any?.boolValue ?? any?.intValue ?? any?.doubleValue ?? any?.bytesValue;
}

function objectOf(pairs: Json | undefined, depth: number): JsonObject {
  const entries = asList(pairs)?.map((pair) => [
    asString(at(pair, 'key')) ?? '',
    plain(at(pair, 'value'), depth) ?? null,
  ]);
  return Object.fromEntries(entries ?? []);
}
