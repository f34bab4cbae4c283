import { randomUUID } from 'node:crypto';
import { asString, at, tryParse } from '../ingest/json.ts';
import { MIB } from '../ingest/limits.ts';
import type { Message } from '../ingest/sources.ts';
import { formatTime } from '../kube/time.ts';
import { HttpError } from './http-error.ts';
import { Review } from './schemas.ts';

/** The API server accepts objects of 3 MiB, and a review holds two. */
export const REVIEW_ROUTE = { bodyLimit: 8 * MIB, takes: { type: 'application/json', schema: Review } };

/** A name for one request body, by which its dead letters are known. */
export const httpPlace = (cluster: string): string => `http/${cluster}@${randomUUID()}`;

/** An AdmissionReview as a message. It has no time of its own, so it gets that of its arrival. */
export function readReview(body: Buffer, cluster: string): { uid: string; message: Message } {
  const text = body.toString();
  const review = tryParse(text);
  const uid = asString(at(review, 'request', 'uid'));
  if (!uid) throw new HttpError(400, 'the body is not an AdmissionReview with a request.uid');
  const now = formatTime(Math.round((performance.timeOrigin + performance.now()) * 1000));
  const timed = `{"requestReceivedTimestamp":"${now}",${text.trimStart().slice(1)}`;
  return { uid, message: { value: Buffer.from(timed), place: httpPlace(cluster), cluster } };
}
