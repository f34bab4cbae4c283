// Works on an object's JSON without parsing all of it. Every mark holds an unescaped quote, so no string can fake one.
import type { ObjectMeta } from 'kubernetes-types/meta/v1.js';
import { searchFor } from '../../ingest/json-text.ts';
import type { Pod } from '../../kube/pod.ts';
import { rememberingLong } from '../../kube/remember.ts';
import { parseObject } from './entry.ts';

const findSpec = searchFor('', '},"spec":{');
const findManagedFields = searchFor(',"managed', 'Fields":[{"manager":');
const findTheirEnd = searchFor('}', ']},"spec":{');
const findDeletion = searchFor('"deletion', 'Timestamp"');

const findOwners = searchFor('"owner', 'References":');
const findGenerateName = searchFor('"generate', 'Name":');

export const mayHaveOwners = (json: string): boolean => findOwners(json) >= 0 || findGenerateName(json) >= 0;
export const mentionsDeletion = (json: string): boolean => findDeletion(json) >= 0;

/** The object without its spec and status, which the server writes last. */
function headOf(json: string, specAt = findSpec(json)): Pod | undefined {
  return specAt < 0 ? undefined : parseObject(`${json.slice(0, specAt)}}}`);
}

export function metadataOf(json: string): ObjectMeta | undefined {
  return headOf(json)?.metadata ?? parseObject(json)?.metadata;
}

/** Cuts out a third of most objects. Only for a built-in kind, where no user chooses a key that holds a list. */
export function withoutManagedFields(json: string): string {
  const start = findManagedFields(json);
  const end = start < 0 ? -1 : findTheirEnd(json, start);
  // A join is a new string, where a sum would keep the whole line alive.
  return end < 0 ? json : [json.slice(0, start), json.slice(end + 2)].join('');
}

/** What tells the pods of one template apart, and one release from the next. */
const INCIDENTAL = /,"image":"[^"\\]*"|"name":"kube-api-access-\w{5}",(?="(?:projected":\{|readOnly":))/g;

const sharedPod = rememberingLong(500, (json: string) => {
  const pod = parseObject<Pod>(json);
  if (!pod?.spec) return null;
  Object.freeze(pod.spec);
  return Object.freeze(pod);
});

export interface Outline {
  readonly metadata: ObjectMeta;
  /** See `Attributes.likeness`. */
  readonly likeness: Pod;
}

/** Most pods are repeats of one template, so that only their metadata needs parsing. */
export function outlineOf(json: string): Outline | undefined {
  const specAt = findSpec(json);
  const head = headOf(json, specAt);
  if (head?.kind !== 'Pod' || head.apiVersion !== 'v1' || !head.metadata) return undefined;
  const { annotations } = head.metadata;
  const kept = annotations ? `"annotations":${JSON.stringify(annotations)}` : '';
  const likeness = sharedPod(`{"kind":"Pod","metadata":{${kept}${json.slice(specAt).replace(INCIDENTAL, '')}`);
  return likeness ? { metadata: head.metadata, likeness } : undefined;
}
