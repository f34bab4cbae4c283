import { isObject } from '../../kube/json.ts';
import type { Json, JsonObject } from '../../kube/types.ts';
import { asList, asString, at } from '../json.ts';
import { isEvent, type Wrapper } from './wrapper.ts';

/** Base64 of gzip or of a JSON object, as Lambda, Kinesis and Pub/Sub deliver records. */
export const BASE64_RECORD = /^(?:H4sI|eyJ)/;

/** Where shippers and log stores put a line, as text or parsed. */
const PAYLOAD_KEYS = `message log @message MESSAGE Message msg line Line _raw content textPayload jsonPayload json event
  audit body data payload value`.split(/\s+/);
/** Keys that hold a record that holds the line. */
const RECORD_KEYS = '_source result awslogs kinesis jsonPayload json payload message event body data value'.split(' ');

const mayBeLine = (value: Json | undefined) =>
  typeof value === 'string' && (value.includes('{') || value.includes(' AUDIT: ') || BASE64_RECORD.test(value));

/** Fluent Bit, Fluentd, Vector, Filebeat, Splunk, journald and the like: the line under some key, beside their own. */
export const shipper: Wrapper = {
  lists: ['Records'],
  open(record) {
    for (const key of PAYLOAD_KEYS) if (mayBeLine(record[key]) || isEvent(record[key])) return record[key];
    for (const key of RECORD_KEYS) if (isObject(record[key])) return record[key];
    return asList(record.Records);
  },
};

/** The cluster's name, where a shipper was told to add it. */
export function addedCluster(record: JsonObject): string | undefined {
  return (
    nameIn(record) ??
    nameIn(record.labels) ??
    nameIn(record.fields) ??
    nameIn(record.stream) ??
    nameIn(record.kubernetes) ??
    asString(at(record.orchestrator, 'cluster', 'name') ?? at(record.openshift, 'cluster_id'))
  );
}

function nameIn(fields: Json | undefined): string | undefined {
  if (!isObject(fields)) return undefined;
  return asString(fields.cluster ?? fields.cluster_name ?? fields['k8s.cluster.name'] ?? fields.k8s_cluster_name);
}
