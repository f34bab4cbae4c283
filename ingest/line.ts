// The form of a line of history. It is a stored format, and it is the API server's own: one audit event as compact
// UTF-8 JSON, with its keys in the order of the Go struct (k8s.io/apiserver, pkg/apis/audit/v1/types.go).
//
//   head    {"kind":"Event","apiVersion":"audit.k8s.io/v1","level":…,"auditID":…,"stage":…,"requestURI":…,"verb":…,
//           "user":…[,"impersonatedUser":…][,"sourceIPs":…][,"userAgent":…][,"objectRef":…][,"responseStatus":…]
//   bodies  [,"requestObject":…][,"responseObject":…][,"oldObject":…]
//   tail    ,"requestReceivedTimestamp":…,"stageTimestamp":…[,"annotations":…]}
//
// `oldObject` is ours, for AdmissionReviews, which have no `responseStatus`. What the patterns below refuse is parsed in full.
import type { Micros } from '../kube/types.ts';
import { CHARS, charsOf, FLAT, listOf, STRING, STRINGS, struct } from './json-patterns.ts';
import { endOfMatch, matchAt } from './json-text.ts';

/** What identifies a request is ASCII, so that it reads the same from bytes as from decoded text. */
const NAME = `"(${charsOf(String.raw`[ !#-[\]-\x7f]`)})"`;
const EXTRA = String.raw`\{${listOf(`${STRING}:${STRINGS}`)}\}`;
const USER = struct({ username: STRING, uid: STRING, groups: STRINGS, extra: EXTRA });
const OBJECT_REF = struct({
  resource: NAME,
  namespace: NAME,
  name: NAME,
  uid: STRING,
  apiGroup: NAME,
  apiVersion: NAME,
  resourceVersion: STRING,
  subresource: NAME,
});
const STATUS = struct({
  metadata: FLAT,
  status: STRING,
  message: `"(${CHARS})"`,
  reason: `"(${CHARS})"`,
  details: struct({
    name: STRING,
    group: STRING,
    kind: STRING,
    uid: STRING,
    causes: String.raw`\[${listOf(FLAT)}\]`,
    retryAfterSeconds: String.raw`\d+`,
  }),
  code: String.raw`([1-9]\d*)`,
});

/** Its groups only tell which matched: comparing the name would cost more than the rest of the pattern's results. */
const STAGE = String.raw`"(?:(?:ResponseComplete|Panic)()|ResponseStarted()|\w+)"`;
const CONTROL_PLANE = String.raw`(?:kube-(?:apiserver|controller-manager|scheduler)/v1\.(\d+)\.)`;

export const BODIES = ['requestObject', 'responseObject', 'oldObject'];
export const LINE_START = '{"kind":"Event","apiVersion":"audit.k8s.io/v1",';
const START = `\\${LINE_START.replaceAll('.', '\\.')}`;

const HEAD = new RegExp(
  `${START}"level":"\\w*","auditID":${NAME},"stage":${STAGE},"requestURI":"(${CHARS})","verb":${NAME},"user":(${USER})` +
    `(?:,"impersonatedUser":(${USER}))?(?:,"authenticationMetadata":${FLAT})?(?:(,)"sourceIPs":${STRINGS})?` +
    `(?:,"userAgent":"(${CONTROL_PLANE}?${CHARS})")?(?:,"objectRef":(${OBJECT_REF}))?(?:,"responseStatus":${STATUS})?` +
    `(?=,"(?:${BODIES.join('|')}|requestReceivedTimestamp)":)`,
  'y',
);

/** The fields of a head. `uri`, the users, `userAgent`, `message` and `reason` are still as the line spells them. */
export type Head = NonNullable<ReturnType<typeof readHead>>;

const unescaped = (text = ''): string => (text.includes('\\') ? JSON.parse(`"${text}"`) : text);
const asItIs = (text = ''): string => text;

const ZERO = '0'.charCodeAt(0);

/** `Number` would leave compiled code for every line. */
function numberOf(digits = ''): number {
  let value = 0;
  for (let n = 0; n < digits.length; n++) value = value * 10 + digits.charCodeAt(n) - ZERO;
  return value;
}

export function readHead(text: string, start: number) {
  const match = matchAt(HEAD, text, start);
  if (!match) return undefined;
  const named = match[11]?.includes('\\') ? unescaped : asItIs;
  return {
    end: HEAD.lastIndex,
    id: unescaped(match[1]),
    isFinished: match[2] !== undefined,
    isStarted: match[3] !== undefined,
    uri: match[4] ?? '',
    verb: unescaped(match[5]),
    user: match[6] ?? '{}',
    impersonatedUser: match[7],
    hasSourceIPs: match[8] !== undefined,
    userAgent: match[9] ?? '',
    /** The version of Kubernetes, if a part of the control plane sent it. Otherwise zero. */
    minor: numberOf(match[10]),
    resource: named(match[12]),
    namespace: named(match[13]),
    name: named(match[14]),
    group: named(match[15]),
    version: named(match[16]),
    subresource: named(match[17]),
    message: match[18],
    reason: match[19],
    /** Zero when the line has no outcome. */
    code: numberOf(match[20]),
  };
}

const USUAL_TAIL_LENGTH = 600;
const TAIL_START = ',"requestReceivedTimestamp":"';
export const TIME = String.raw`(?:19[7-9]|2[01]\d)\d-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z`;
const TIMES = new RegExp(`${TAIL_START}${TIME}","stageTimestamp":"${TIME}"(?=\\}|,"annotations":\\{)`, 'y');
const ANNOTATIONS = new RegExp(`,"annotations":${FLAT}`, 'y');

/** Offsets from the start of a tail. */
export const RECEIVED_AT = TAIL_START.length;
export const STAGE_AT = RECEIVED_AT + '2026-03-02T10:00:00.120000Z","stageTimestamp":"'.length;
const TIMES_END = STAGE_AT + '2026-03-02T10:00:00.120000Z"'.length;
export const ANNOTATIONS_AT = TIMES_END + ',"annotations":'.length;

function isTail(text: string, start: number, end: number): boolean {
  if (endOfMatch(TIMES, text, start) < 0) return false;
  if (text[start + TIMES_END] === '}') return start + TIMES_END === end - 1;
  if (text[end - 1] !== '}') return false;
  // Annotations are flat, so when they hold no brace the first one closes them.
  if (text.indexOf('}', start + TIMES_END) === end - 2 && text[end - 3] === '"' && text[end - 4] !== '\\') return true;
  return endOfMatch(ANNOTATIONS, text, start + TIMES_END) === end - 1;
}

/** Where the tail of the line that ends at `end` starts, at or after `from`. -1 if it has none. */
export function findTail(text: string, from: number, end: number): number {
  // A search leaps from one occurrence of its first letter to the next, so it begins with a rare one.
  const mark = 'Z","st';
  const offset = STAGE_AT - 'Z","stageTimestamp":"'.length;
  for (let begin = Math.max(from, end - USUAL_TAIL_LENGTH); ; begin = from) {
    for (let hit = text.indexOf(mark, begin + offset); hit >= 0 && hit < end; hit = text.indexOf(mark, hit + 1)) {
      if (isTail(text, hit - offset, end)) return hit - offset;
    }
    if (begin === from) return -1;
  }
}

/** A read whose path cannot lead to exec, attach, port-forward or proxy, which are logged as `get` too. */
const PLAIN_READ = new RegExp(
  `${START}"level":"\\w*","auditID":"[^"\\\\\\n]*","stage":"\\w+","requestURI":"` +
    String.raw`(?:/(?!exec|attach|portforward|proxy)[^/"?%\\\n]*)+(?:\?${CHARS})?",` +
    '"verb":"(?:get|list|watch)","user":',
  'y',
);

const EARLIEST_VERB = 130;
const [G, L, W] = Buffer.from('glw');

/** Where the verb of a plain read ends. -1 for any other line. */
export function endOfPlainRead(text: string, start: number): number {
  // A write would fail only after trying every way to split its path. A wrong guess just leaves it to `readHead`.
  const near = text.slice(start + EARLIEST_VERB, start + EARLIEST_VERB + 400);
  const initial = near.charCodeAt(near.indexOf('b":"') + 4);
  return initial === G || initial === L || initial === W ? endOfMatch(PLAIN_READ, text, start) : -1;
}

let lastDate = 0;
let lastMidnight = 0;

const ZEROS = 11 * ZERO;
const pairAt = (text: string, at: number) => text.charCodeAt(at) * 10 + text.charCodeAt(at + 1) - ZEROS;

/** Reads a time that `findTail` has vouched for, many times faster than `Date.parse`. */
export function timeAt(text: string, start: number): Micros {
  const year = pairAt(text, start) * 100 + pairAt(text, start + 2);
  const month = pairAt(text, start + 5);
  const day = pairAt(text, start + 8);
  const date = (year * 100 + month) * 100 + day;
  if (date !== lastDate) {
    lastDate = date;
    lastMidnight = Date.UTC(year, month - 1, day) * 1000;
  }
  const seconds = (pairAt(text, start + 11) * 60 + pairAt(text, start + 14)) * 60 + pairAt(text, start + 17);
  const micros = (pairAt(text, start + 20) * 100 + pairAt(text, start + 22)) * 100 + pairAt(text, start + 24);
  return lastMidnight + seconds * 1_000_000 + micros;
}

/** The audit level of a line of history. */
export const levelOf = (line: Buffer) => /"level":"(\w*)"/.exec(line.toString('latin1', 0, 100))?.[1];
