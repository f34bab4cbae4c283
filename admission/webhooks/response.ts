import { isObject } from '../../kube/json.ts';
import type { Json, JsonObject } from '../../kube/types.ts';
import type { Denial } from '../plugin.ts';

/** A webhook's answer, once it has passed the server's checks. */
export interface Answer {
  readonly denial: Denial | undefined;
  readonly patch: readonly JsonObject[];
  readonly warnings: readonly string[];
  readonly auditAnnotations: readonly [key: string, value: string][];
}

/** What was sent, as far as the answer must fit it. */
export interface Question {
  readonly webhook: string;
  readonly apiVersion: string;
  readonly uid: string;
  readonly isMutating: boolean;
}

const text = (value: Json | undefined) => (typeof value === 'string' ? value : '');

function faultOf(review: JsonObject, response: JsonObject, { apiVersion, uid, isMutating }: Question) {
  if (apiVersion !== 'admission.k8s.io/v1') return undefined;
  if (response.uid !== uid) return `expected response.uid="${uid}", got ${JSON.stringify(text(response.uid))}`;
  if (review.apiVersion !== apiVersion || review.kind !== 'AdmissionReview') {
    const got = `${text(review.apiVersion) || '/'}, Kind=${text(review.kind)}`;
    return `expected webhook response of ${apiVersion}, Kind=AdmissionReview, got ${got}`;
  }
  const { patch, patchType } = response;
  if (!isMutating && (patch || patchType))
    return `validating webhook may not return response.patch${patch ? '' : 'Type'}`;
  if (patch && !patchType) return 'webhook returned response.patch but not response.patchType';
  return patchType && !patch ? 'webhook returned response.patchType but not response.patch' : undefined;
}

function denialOf(webhook: string, status: Json | undefined): Denial {
  const { code, message, reason } = isObject(status) ? status : ({} as JsonObject);
  const detail = text(message) || text(reason);
  return {
    code: typeof code === 'number' && code > 400 ? code : 400,
    message: `admission webhook "${webhook}" denied the request${detail ? `: ${detail}` : ' without explanation'}`,
    reasons: [{ summary: `webhook ${webhook}`, detail, rule: webhook }],
  };
}

function decodePatch(encoded: string): JsonObject[] | undefined {
  try {
    const patch: unknown = JSON.parse(Buffer.from(encoded, 'base64').toString()) ?? [];
    return Array.isArray(patch) && patch.every(isObject) ? patch : undefined;
  } catch {
    return undefined;
  }
}

/** Reads an AdmissionReview that came back. An `error` counts as a failed call, so `failurePolicy` applies. */
export function readAnswer(body: unknown, question: Question): Answer | { error: string } {
  const review = isObject(body) ? body : {};
  const { response } = review;
  if (!isObject(response)) return { error: 'received invalid webhook response: webhook response was absent' };
  const fault = faultOf(review, response, question);
  if (fault) return { error: `received invalid webhook response: ${fault}` };

  const denial = response.allowed === true ? undefined : denialOf(question.webhook, response.status);
  const patch = question.isMutating && !denial && response.patch ? decodePatch(text(response.patch)) : [];
  if (!patch) return { error: 'received undecodable patch in webhook response' };
  if (patch.length > 0 && (response.patchType ?? 'JSONPatch') !== 'JSONPatch') {
    return { error: `unsupported patch type ${JSON.stringify(response.patchType)}` };
  }
  const annotations = isObject(response.auditAnnotations) ? Object.entries(response.auditAnnotations) : [];
  return {
    denial,
    patch,
    warnings: Array.isArray(response.warnings) ? response.warnings.map(text).filter(Boolean) : [],
    auditAnnotations: annotations.map(([key, value]) => [key, text(value)]),
  };
}
