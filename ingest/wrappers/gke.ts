import { SECOND } from '../../kube/time.ts';
import type { Json, JsonObject } from '../../kube/types.ts';
import { asNumber, asObject, asString, at, nested } from '../json.ts';
import { isConnect } from '../targets.ts';
import { toMicros } from '../timestamps.ts';
import { parsed, unparsedText } from '../unparsed.ts';
import { refOf, uriOf } from '../uri.ts';
import { parseAroundBodies } from './gke-text.ts';
import type { Wrapper } from './wrapper.ts';

/** By gRPC code, as google/rpc/code.proto maps them. */
const HTTP_CODES = [200, 499, 500, 400, 504, 404, 409, 403, 429, 400, 409, 400, 501, 500, 503, 500, 401];

const DRY_RUN = 'command.gke.io/dryRun';
/** BigQuery turns a label's key into a column's name. These are the keys that replay reads. */
const LABEL_KEYS = new Map(
  [
    DRY_RUN,
    'audit.k8s.io/truncated',
    'authorization.k8s.io/decision',
    'authorization.k8s.io/reason',
    'pod-security.kubernetes.io/audit-violations',
    'pod-security.kubernetes.io/enforce-policy',
    'pod-security.kubernetes.io/error',
    'pod-security.kubernetes.io/exempt',
    'validation.policy.admission.k8s.io/validation_failure',
  ].map((key) => [key.replace(/\W/g, '_').toLowerCase(), key]),
);
const WEBHOOK_COLUMN = /^(patch|mutation)_webhook_admission_k8s_io_/;

/** GKE: a Cloud Logging entry, or its row in BigQuery. */
export const gke: Wrapper = {
  lists: ['entries'],
  parse: parseAroundBodies,
  open(record) {
    const payload = asObject(record.protoPayload ?? record.protopayload_auditlog);
    if (!payload) return record.entries;
    return payload.serviceName === 'k8s.io' ? eventOf(record, payload) : null;
  },
  cluster: (record) => asString(at(record.resource, 'labels', 'cluster_name')),
};

function eventOf(entry: JsonObject, payload: JsonObject): JsonObject {
  const method = asString(payload.methodName) ?? '';
  const verb = method.slice(method.lastIndexOf('.') + 1);
  const [group = '', version = '', ...path] = (asString(payload.resourceName) ?? '').split('/');
  const objectRef = refOf(group === 'core' ? '' : group, version, path);
  const annotations = payload === entry.protoPayload ? asObject(entry.labels) : labelsOfRow(entry.labels);
  const requestObject = bodyOf(payload.request ?? payload.requestJson);
  const responseObject = bodyOf(payload.response ?? payload.responseJson);
  const creates =
    verb === 'create' || (verb === 'patch' && !objectRef.subresource && isNew(responseObject, entry.timestamp));
  // A long request has an entry as it starts and one as it ends. For a session the first is the one that counts.
  const { id, first, last } = asObject(entry.operation) ?? {};
  const isSession = isConnect(objectRef.apiGroup ?? '', objectRef.subresource ?? '');
  const counts = isSession ? first || !last : last || !first;
  return {
    level: responseObject ? 'RequestResponse' : requestObject ? 'Request' : 'Metadata',
    auditID: id ?? entry.insertId ?? '',
    stage: counts ? 'ResponseComplete' : 'RequestReceived',
    requestURI: uriOf(objectRef, verb, Boolean(annotations?.[DRY_RUN])),
    verb,
    user: { username: at(payload.authenticationInfo, 'principalEmail') },
    userAgent: at(payload.requestMetadata, 'callerSuppliedUserAgent'),
    objectRef,
    responseStatus: statusOf(asObject(payload.status) ?? {}, responseObject, creates),
    requestObject,
    responseObject,
    stageTimestamp: entry.timestamp,
    annotations,
  };
}

function bodyOf(value: Json | undefined): Json | undefined {
  const body = nested(value);
  const object = asObject(body);
  if (object?.['@type']) object['@type'] = undefined;
  return body;
}

function statusOf(status: JsonObject, response: Json | undefined, creates: boolean): Json | undefined {
  if (at(response, 'kind') === 'Status' && at(response, 'status') === 'Failure') return response;
  const code = HTTP_CODES[asNumber(status.code ?? 0)] ?? 500;
  return code === 200 ? { code: creates ? 201 : 200 } : { code, message: status.message };
}

/** The log does not say 201, so an apply that creates shows only in its answer: made just now, with one writer. */
function isNew(response: Json | undefined, timestamp: Json | undefined): boolean {
  if (unparsedText(response)?.includes('"Apply"') === false) return false;
  const { creationTimestamp, generation = 1, managedFields } = asObject(at(parsed(response), 'metadata')) ?? {};
  if (generation !== 1 || !Array.isArray(managedFields) || managedFields.length !== 1) return false;
  const age = (toMicros(timestamp) ?? Number.NaN) - (toMicros(creationTimestamp) ?? Number.NaN);
  return at(managedFields[0], 'operation') === 'Apply' && age < 1.1 * SECOND;
}

function labelsOfRow(labels: Json | undefined): JsonObject {
  const keyOf = (column: string) =>
    LABEL_KEYS.get(column.toLowerCase()) ?? column.replace(WEBHOOK_COLUMN, '$1.webhook.admission.k8s.io/');
  return Object.fromEntries(Object.entries(asObject(nested(labels)) ?? {}).map(([key, value]) => [keyOf(key), value]));
}
