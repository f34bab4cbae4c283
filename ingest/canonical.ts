import { isObject } from '../kube/json.ts';
import { formatTime } from '../kube/time.ts';
import type { Json, JsonObject, Micros } from '../kube/types.ts';
import { asList, asObject, asString, mapEntries } from './json.ts';
import { MAX_DEPTH } from './limits.ts';
import { LINE_START } from './line.ts';
import { blankSecrets } from './secrets.ts';
import { toMicros } from './timestamps.ts';

const OBJECT_REF = 'resource namespace name uid apiGroup apiVersion resourceVersion subresource'.split(' ');
const BODIES = ['requestObject', 'responseObject', 'oldObject'];

const strings = (value: Json | undefined) => asList(value)?.filter((item) => typeof item === 'string');
const word = (value: Json | undefined) => asString(value)?.match(/^\w+$/)?.[0];
const escapeChar = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

function userOf(value: Json | undefined) {
  const user = asObject(value);
  if (!user) return undefined;
  const extra = isObject(user.extra) ? mapEntries(user.extra, (_, values) => strings(values)) : undefined;
  return { username: asString(user.username), uid: asString(user.uid), groups: strings(user.groups), extra };
}

function objectRefOf(value: Json | undefined) {
  const given = asObject(value);
  if (!given) return undefined;
  const ref: JsonObject = {};
  for (const key of OBJECT_REF) ref[key] = asString(given[key]);
  return ref;
}

function statusOf(value: Json | undefined) {
  const status = asObject(value);
  const code = Number(status?.code);
  if (!status || !Number.isInteger(code) || code < 1 || code > 999) return undefined;
  const [message, reason] = [asString(status.message), asString(status.reason)];
  return { metadata: {}, status: asString(status.status), message, reason, code };
}

function isTooDeep(value: Json | undefined, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((item) => isTooDeep(item, levels - 1));
  for (const key in value) if (isTooDeep(value[key], levels - 1)) return true;
  return false;
}

/** Shippers that parse a log may turn an annotation's "true" into true. */
const annotationOf = (_key: string, value: Json | undefined) =>
  typeof value === 'object' ? undefined : value?.toString();

/**
 * Writes a parsed event in the form of line.ts, with its secrets blanked and any keys that a shipper added left out.
 * `time` stands in if the event has none. Undefined when it cannot be an event.
 */
export function canonicalLine(event: JsonObject, time: () => Micros | undefined): string | undefined {
  const receivedAt = toMicros(event.requestReceivedTimestamp ?? event.timestamp);
  const completedAt = toMicros(event.stageTimestamp) ?? receivedAt ?? time();
  if (completedAt === undefined || !asString(event.verb)) return undefined;
  for (const key of BODIES) {
    if (isTooDeep(event[key], MAX_DEPTH)) event[key] = undefined;
  }
  blankSecrets(event);
  const head = JSON.stringify({
    level: word(event.k8s_audit_level ?? event.level) ?? '',
    auditID: asString(event.auditID) ?? '',
    stage: word(event.stage) ?? 'ResponseComplete',
    requestURI: asString(event.requestURI) ?? '',
    verb: event.verb,
    user: userOf(event.user) ?? {},
    impersonatedUser: userOf(event.impersonatedUser),
    sourceIPs: strings(event.sourceIPs),
    userAgent: asString(event.userAgent),
    objectRef: objectRefOf(event.objectRef),
    responseStatus: statusOf(event.responseStatus),
  });
  const tail = JSON.stringify({
    requestReceivedTimestamp: formatTime(receivedAt ?? completedAt),
    stageTimestamp: formatTime(completedAt),
    annotations: isObject(event.annotations) ? mapEntries(event.annotations, annotationOf) : undefined,
  });
  let bodies = '';
  for (const key of head.includes('"responseStatus":{') ? BODIES.slice(0, 2) : BODIES) {
    const body = event[key];
    if (body && typeof body === 'object') bodies += `,"${key}":${JSON.stringify(body)}`;
  }
  return `${LINE_START}${head.slice(1, -1).replace(/[\x80-\uffff]/g, escapeChar)}${bodies},${tail.slice(1)}`;
}
