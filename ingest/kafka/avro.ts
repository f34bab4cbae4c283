// Messages in the schema schemas/request.avsc.json, plain, with Confluent's framing, or in Avro's JSON encoding.
import { InputError } from '../../kube/input-error.ts';
import { asBuffer } from '../buffers.ts';
import { Reason } from '../reasons.ts';
import type { Tally, Unreadable } from '../types.ts';
import { decodeAvro, type Encoding, encodeAvro, FRAME_BYTES } from './avro-types.ts';

/** What one message holds: a request, or an account of input that was not forwarded. */
export interface AvroContent {
  readonly cluster?: string;
  /** An audit Event or an AdmissionReview, as the API server writes it. */
  readonly json?: string;
  readonly tally?: Tally;
  readonly unreadable?: Unreadable[];
}

type Fields = Record<string, unknown>;

interface RequestRecord {
  cluster: string | null;
  content: {
    'kube_whatif.v1.AuditEvent'?: Fields & { responseStatus: Fields | null };
    'kube_whatif.v1.Text'?: { json: string };
    'kube_whatif.v1.LeftOut'?: { tally: Fields | null; unreadable: Unreadable[] };
  };
}

const API_VERSION = 'kube-whatif/v1';
/** The record's first field as Avro writes it: a zig-zag length, then the text. */
const HEAD = Buffer.from([API_VERSION.length * 2, ...Buffer.from(API_VERSION)]);
const JSON_HEAD = Buffer.from(`{"apiVersion":"${API_VERSION}"`);

const startOf = (message: Uint8Array) => (message[0] === 0 ? FRAME_BYTES : 0);

const hasAt = (message: Uint8Array, start: number, head: Buffer) =>
  head.every((byte, at) => message[start + at] === byte);

export function isAvro(message: Uint8Array): boolean {
  return hasAt(message, startOf(message), HEAD) || hasAt(message, 0, JSON_HEAD);
}

/** @param fallback The cluster of a tally that names none. */
export function fromAvro(message: Uint8Array, fallback = 'default'): AvroContent {
  try {
    const bytes = asBuffer(message).subarray(startOf(message));
    const { cluster, content } = decodeAvro('request', bytes) as RequestRecord;
    const event = content['kube_whatif.v1.AuditEvent'];
    const leftOut = content['kube_whatif.v1.LeftOut'];
    return {
      cluster: cluster ?? undefined,
      json: event ? eventJson(event) : content['kube_whatif.v1.Text']?.json,
      tally: leftOut?.tally ? ({ cluster: cluster ?? fallback, ...present(leftOut.tally) } as Tally) : undefined,
      unreadable: leftOut?.unreadable.map((one) => ({ ...one })),
    };
  } catch {
    throw new InputError(Reason.avro);
  }
}

export function toAvro({ cluster, json, tally, unreadable }: AvroContent, encoding: Encoding = 'plain'): Buffer {
  const encode = (content: object) => encodeAvro('request', { apiVersion: API_VERSION, cluster, content }, encoding);
  if (!json) return encode({ 'kube_whatif.v1.LeftOut': { tally, unreadable } });
  try {
    const event = JSON.parse(json);
    if (event.kind === 'Event') return encode({ 'kube_whatif.v1.AuditEvent': fieldsOf(event) });
  } catch {
    // A line of history may have a body that is broken or nested too deep. It goes on as it is, to be judged unknown.
  }
  return encode({ 'kube_whatif.v1.Text': { json } });
}

const text = (value: unknown) => (value === undefined ? undefined : JSON.stringify(value));
const parsed = (json: unknown): unknown => (typeof json === 'string' ? JSON.parse(json) : undefined);

function fieldsOf(event: Fields & { responseStatus?: Fields }): Fields {
  const { responseStatus: status, requestObject, responseObject, oldObject } = event;
  const responseStatus = status && { ...status, details: text(status.details) };
  const bodies = {
    requestObject: text(requestObject),
    responseObject: text(responseObject),
    oldObject: text(oldObject),
  };
  return { ...event, responseStatus, ...bodies };
}

/** Avro has null where Kubernetes leaves a field out. */
function present(record: unknown): Fields | undefined {
  return record ? Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null)) : undefined;
}

function eventJson(event: Fields & { responseStatus: Fields | null }): string {
  const status = event.responseStatus;
  const fields = {
    ...event,
    user: present(event.user),
    impersonatedUser: present(event.impersonatedUser),
    objectRef: present(event.objectRef),
    responseStatus: status && { metadata: {}, ...present({ ...status, details: parsed(status.details) }) },
    requestObject: parsed(event.requestObject),
    responseObject: parsed(event.responseObject),
    oldObject: parsed(event.oldObject),
  };
  return JSON.stringify({ kind: 'Event', apiVersion: 'audit.k8s.io/v1', ...present(fields) });
}
