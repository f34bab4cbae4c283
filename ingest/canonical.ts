import { isObject } from '../kube/json.ts';
import { formatTime } from '../kube/time.ts';
import type { Json, JsonObject } from '../kube/types.ts';
import { asList, asNumber, asObject, asString, mapEntries } from './json.ts';
import { MAX_DEPTH } from './limits.ts';
import { BODIES, LINE_START, TIME } from './line.ts';
import { blankSecrets } from './secrets.ts';
import { toMicros } from './timestamps.ts';
import { unparsedText } from './unparsed.ts';

const EXACT_TIME = new RegExp(`^${TIME}$`);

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
  return (
    given && {
      resource: asString(given.resource),
      namespace: asString(given.namespace),
      name: asString(given.name),
      uid: asString(given.uid),
      apiGroup: asString(given.apiGroup),
      apiVersion: asString(given.apiVersion),
      resourceVersion: asString(given.resourceVersion),
      subresource: asString(given.subresource),
    }
  );
}

function statusOf(value: Json | undefined) {
  const status = asObject(value);
  const code = asNumber(status?.code);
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
function annotationsOf(value: Json | undefined): JsonObject | undefined {
  if (!isObject(value)) return undefined;
  if (Object.values(value).every((item) => typeof item === 'string')) return value;
  return mapEntries(value, (_, item) => (typeof item === 'object' ? undefined : item?.toString()));
}

/** A time as the API server writes it. */
function timeText(value: Json | undefined): string | undefined {
  if (typeof value === 'string' && EXACT_TIME.test(value)) return value;
  const time = toMicros(value);
  return time === undefined ? undefined : formatTime(time);
}

/**
 * Writes a parsed event in the form of line.ts, with its secrets blanked and any keys that a shipper added left out.
 * The first valid one of `otherTimes` stands in if it has no time. Undefined when it cannot be an event.
 */
export function canonicalLine(event: JsonObject, otherTimes: readonly (Json | undefined)[]): string | undefined {
  const receivedAt = timeText(event.requestReceivedTimestamp ?? event.timestamp);
  const completedAt = timeText(event.stageTimestamp) ?? receivedAt ?? otherTimes.map(timeText).find(Boolean);
  if (!completedAt || !asString(event.verb)) return undefined;
  for (const key of BODIES) {
    if (isTooDeep(event[key], MAX_DEPTH)) event[key] = undefined;
  }
  blankSecrets(event);

  const responseStatus = statusOf(event.responseStatus);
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
    responseStatus,
  });
  let line = LINE_START + head.slice(1, -1).replace(/[\x80-\uffff]/g, escapeChar);
  for (const key of BODIES) {
    const body = key === 'oldObject' && responseStatus ? undefined : event[key];
    if (body && typeof body === 'object') line += `,"${key}":${unparsedText(body) ?? JSON.stringify(body)}`;
  }
  line += `,"requestReceivedTimestamp":"${receivedAt ?? completedAt}","stageTimestamp":"${completedAt}"`;
  const annotations = annotationsOf(event.annotations);
  return annotations ? `${line},"annotations":${JSON.stringify(annotations)}}` : `${line}}`;
}
