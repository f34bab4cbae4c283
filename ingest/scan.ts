import type { Context } from './context.ts';
import { searchFor } from './json-text.ts';
import {
  ANNOTATIONS_AT,
  endOfPlainRead,
  findTail,
  type Head,
  RECEIVED_AT,
  readHead,
  STAGE_AT,
  timeAt,
} from './line.ts';
import { WEBHOOK_PATCH } from './secrets.ts';
import type { Sheet } from './sheet.ts';
import { namespaceOf, OAUTH_GROUP, type TargetInfo, targetOf } from './targets.ts';
import { Outcome } from './types.ts';

const ADMISSION_DENIAL = /admission webhook |AdmissionPolicy /;
const RBAC_DENIAL = /^(?:\S+ (?:\\"[^ ]*\\" )?is )?forbidden: User \\".*\\" cannot /;
const FINISHED = /"(?:Succeeded|Failed)"/;
const findRequestUri = searchFor('"re', 'questU');
const findImpersonatedUser = searchFor('"impersonated', 'User":');
const TOKEN = /"token":"[^"]/;

/**
 * Adds a line in the API server's form to the batch, going by its head and tail alone.
 * Returns false, having added nothing, if it takes a full parse to be sure.
 */
export function scanLine(sheet: Sheet, start: number, end: number, { batch, cluster }: Context): boolean {
  const { text } = sheet;
  const readEnd = endOfPlainRead(text, start);
  const head = readEnd < 0 ? readHead(text, start) : undefined;
  const headEnd = head?.end ?? readEnd;
  const tail = headEnd < 0 ? -1 : findTail(text, headEnd, end);
  if (tail < 0) return false;
  const info = head && targetOf(head);
  const middle = text.slice(headEnd, tail);
  if (!sheet.canonical) {
    // A line cut short and glued to the next has the head of one event and the tail of another.
    if (findRequestUri(middle) >= 0) return false;
    if (head && middle && mayHideFields(head, middle, end - tail > ANNOTATIONS_AT)) return false;
    if (head && info?.holds && mayHoldSecret(info, head, middle, text.slice(tail, end))) return false;
  }

  const stageTime = timeAt(text, tail + STAGE_AT);
  const tally = batch.count(cluster, stageTime);
  if (!head || !info) {
    tally.reads++;
    return true;
  }

  if (head.minor) batch.noteVersion(tally, head.minor, stageTime);
  const connects = info.target.operation === 'CONNECT';
  if (!head.isFinished && !(connects && head.isStarted)) return true;
  if (head.code >= 400 && failedOutsideAdmission(head, text.slice(tail, end))) {
    tally.failed++;
    return true;
  }

  const outcome = head.code >= 400 ? Outcome.refused : head.code ? Outcome.allowed : Outcome.unrecorded;
  const quiet = info.noise === 'until-finished' ? !FINISHED.test(middle) : info.noise;
  const namespace = namespaceOf(head, info);
  const row = {
    // A session is admitted as it starts. That time also makes its two events one request.
    time: connects ? timeAt(text, tail + RECEIVED_AT) : stageTime,
    identity: hash(hash(hash(hash(hash(FNV_BASIS, head.id), head.verb), head.resource), namespace), head.name),
    outcome,
    noise: quiet && outcome === Outcome.allowed,
    namespace,
    target: info.target,
  };
  batch.add(cluster, row, sheet, start, end, head.end, tail);
  return true;
}

/** A field that is missing from the head or the tail may have been moved to between the bodies. */
function mayHideFields(head: Head, bodies: string, hasAnnotations: boolean): boolean {
  const isComplete = head.hasSourceIPs && head.userAgent && head.resource && head.code && hasAnnotations;
  return !isComplete || findImpersonatedUser(bodies) >= 0;
}

function mayHoldSecret(info: TargetInfo, head: Head, bodies: string, tail: string): boolean {
  if (head.message !== undefined || head.group === OAUTH_GROUP || tail.includes(WEBHOOK_PATCH)) return true;
  return info.holds === 'tokens' ? TOKEN.test(bodies) : bodies !== '';
}

function failedOutsideAdmission({ code, message = '' }: Head, tail: string): boolean {
  if (code === 401 || code === 409) return !ADMISSION_DENIAL.test(message);
  return code === 403 && (RBAC_DENIAL.test(message) || tail.includes('"authorization.k8s.io/decision":"forbid"'));
}

const FNV_BASIS = 0x811c9dc5 | 0;

/** FNV-1a over UTF-16 code units. Identities are stored, so this must never change. */
function hash(seed: number, text: string): number {
  let value = seed;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return value;
}
