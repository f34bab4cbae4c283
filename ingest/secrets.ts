import { isObject } from '../kube/json.ts';
import type { Json, JsonObject } from '../kube/types.ts';
import { asList, asObject, asString, at, mapEntries, tryParse } from './json.ts';
import { BODIES } from './line.ts';
import { holdsOf } from './targets.ts';
import { parsed } from './unparsed.ts';

/** Keys under which every string is secret: of a Secret, a TokenRequest or TokenReview, and OpenShift's OAuth kinds. */
const SECRET_KEYS = new Set([
  'data',
  'stringData',
  'token',
  'authorizeToken',
  'refreshToken',
  'codeChallenge',
  'secret',
  'additionalSecrets',
]);
export const WEBHOOK_PATCH = 'patch.webhook.admission.k8s.io/';
/** The server quotes the whole object when a patch does not decode. */
const QUOTED_OBJECT = /(?:\\{0,7}"(?:data|stringData|token)\\*":|\b(?:data|stringData):map\[).*/s;
const FREE_TEXT = /(?<=denied (?:the )?request: |Invalid value: ).*/s;
const MASK = '***';
/** Masking every "1" or "true" would wreck a message and hide nothing. */
const SHORTEST_ECHO = 5;
/** Before OpenShift 4.6 a token's name was the token. Since then it is a hash, with this prefix. */
const HASHED_TOKEN = 'sha256~';

/** Blanks the secret values in an event about a Secret or a token, in place. Keys stay, for policies to match. */
export function blankSecrets(event: JsonObject): void {
  const ref = asObject(event.objectRef) ?? {};
  const [group = '', resource = '', subresource = ''] = [ref.apiGroup, ref.resource, ref.subresource].map(asString);
  if (!holdsOf({ group, resource, subresource })) return;

  const found = new Set<string>();
  for (const key of BODIES) event[key] = blank(parsed(event[key]), false, found);
  const annotations = asObject(event.annotations) ?? {};
  for (const key of Object.keys(annotations)) {
    if (key.startsWith(WEBHOOK_PATCH)) annotations[key] = blankText(annotations[key], found);
  }

  const name = asString(ref.name);
  if (name && /^(user)?oauth\w+tokens$/.test(resource) && !name.startsWith(HASHED_TOKEN)) {
    found.add(name);
    for (const key of ['requestURI', 'objectRef', 'requestObject']) event[key] = maskEchoes(event[key], [name]);
    event.responseObject = undefined;
  }
  const echoes = [...found]
    .flatMap((value) => [value, Buffer.from(value, 'base64').toString().trim(), Buffer.from(value).toString('base64')])
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1)])
    .filter((value) => value.length >= SHORTEST_ECHO)
    .sort((a, b) => b.length - a.length);
  event.annotations = maskEchoes(event.annotations, echoes);
  const lostBody = asString(event.level)?.startsWith('Request') && typeof event.requestObject !== 'object';
  event.responseStatus = maskStatus(event.responseStatus, echoes, lostBody);
  if (at(event.responseObject, 'kind') === 'Status') event.responseObject = maskStatus(event.responseObject, echoes);
}

function blank(value: Json | undefined, isSecret: boolean, found: Set<string>): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => blank(item, isSecret, found) ?? null);
  if (!isObject(value)) {
    if (!isSecret || value === null || value === undefined) return value;
    found.add(String(value));
    return '';
  }
  // A step of a JSON Patch names its key in `path`.
  const path = typeof value.op === 'string' ? asString(value.path)?.split('/').slice(1) : undefined;
  return mapEntries(value, (key, item) => {
    if (key === '$patch') return item;
    if (isSecret) return blank(item, true, found);
    const keys = key === 'value' && path ? path : [key];
    if (keys[0] === 'labels' || keys[1] === 'labels') return item;
    if (keys.at(-1) === 'annotations' && isObject(item)) return mapEntries(item, (_, text) => blankText(text, found));
    if (keys[1] === 'annotations') return blankText(item, found);
    return blank(
      item,
      keys.some((part) => SECRET_KEYS.has(part)),
      found,
    );
  });
}

/** An annotation can hold a copy of the whole object, as kubectl's and kapp's do, or OpenShift's of a token. */
function blankText(value: Json | undefined, found: Set<string>): Json | undefined {
  if (typeof value !== 'string') return value;
  if (/^eyJ[\w-]+\.[\w-]+\./.test(value)) return blank(value, true, found);
  if (!/^\s*[{[]/.test(value)) return value;
  const copy = tryParse(value);
  return copy === undefined ? '' : JSON.stringify(blank(copy, false, found));
}

/** With no body to tell what the values were, all that a webhook or a policy said is suspect. */
function maskStatus(value: Json | undefined, echoes: string[], lostBody = false): Json | undefined {
  const status = asObject(value);
  if (!status) return value;
  const message = asString(status.message)?.replace(QUOTED_OBJECT, MASK);
  const masked = lostBody ? message?.replace(FREE_TEXT, MASK) : maskEchoes(message, echoes);
  return { ...status, details: undefined, message: masked };
}

function maskEchoes(value: Json | undefined, echoes: string[]): Json | undefined {
  if (typeof value === 'string') return echoes.reduce((text, echo) => text.replaceAll(echo, MASK), value);
  if (isObject(value)) return mapEntries(value, (_, item) => maskEchoes(item, echoes));
  return asList(value)?.map((item) => maskEchoes(item, echoes) ?? null) ?? value;
}
