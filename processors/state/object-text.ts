// Works on an object's JSON without parsing all of it. Every mark holds an unescaped quote, so no string can fake one.
import type { ObjectMeta } from 'kubernetes-types/meta/v1.js';
import { endOfValue, searchFor } from '../../ingest/json-text.ts';
import type { Pod } from '../../kube/pod.ts';
import { rememberingLong } from '../../kube/remember.ts';
import { parseObject } from './entry.ts';
import { type Kin, readKin } from './kin.ts';

const findSpec = searchFor('', '},"spec":{');
const TEMPLATE_KEY = '"template":';
const findTemplate = searchFor(TEMPLATE_KEY, '{"metadata":{');
const findManagedFields = searchFor(',"managed', 'Fields":[{"manager":');
const findTheirEnd = searchFor('}', ']},"spec":{');
const findDeletion = searchFor('"deletion', 'Timestamp"');

const PROFILE = '.security.';

const findOwners = searchFor('"owner', 'References":');
const findGenerateName = searchFor('"generate', 'Name":');

export const mentionsDeletion = (json: string): boolean => findDeletion(json) >= 0;
export const mayHaveFinished = (pod: string): boolean => /"phase":"(Succeeded|Failed)"/.test(pod);

/** The object without its spec and status, which the server writes last. */
function headOf(json: string, specAt = findSpec(json)): Pod | undefined {
  return specAt < 0 ? undefined : parseObject(`${json.slice(0, specAt)}}}`);
}

export function metadataOf(json: string): ObjectMeta | undefined {
  return headOf(json)?.metadata ?? parseObject(json)?.metadata;
}

/** Most workloads have no owner, which shows without reading their metadata. The name may then be missing. */
export function kinOf(json: string): Kin | undefined {
  return findOwners(json) < 0 && findGenerateName(json) < 0 ? {} : (readKin(json) ?? metadataOf(json));
}

/** Cuts out a third of most objects. Only for a built-in kind, where no user chooses a key that holds a list. */
export function withoutManagedFields(json: string): string {
  const start = findManagedFields(json);
  const end = start < 0 ? -1 : findTheirEnd(json, start);
  // A join is a new string, where a sum would keep the whole line alive.
  return end < 0 ? json : [json.slice(0, start), json.slice(end + 2)].join('');
}

/** What tells the pods of one template apart, and one release from the next: images, the token volume, the node. */
const INCIDENTAL = new RegExp(
  [
    String.raw`,"(?:image|nodeName)":"[^"\\]*"`,
    String.raw`"name":"kube-api-access-\w{5}",(?="(?:projected":\{|readOnly":))`,
    String.raw`"matchFields":\[\{"key":"metadata\.name","operator":"In","values":\["[^"\\]*"\]\}\](?=\})`,
  ].join('|'),
  'g',
);

const sharedPod = rememberingLong(500, (fromMetadata: string) => {
  const pod = parseObject<Pod>(`{"kind":"Pod","metadata":{${fromMetadata}`);
  if (!pod?.spec) return null;
  Object.freeze(pod.spec);
  return Object.freeze(pod);
});

export interface Outline {
  readonly metadata: Kin;
  /** See `Attributes.likeness`. */
  readonly likeness: Pod;
}

/** @param rest The text of a pod or a template from the brace that ends its metadata. */
function likenessOf(annotations: ObjectMeta['annotations'], rest: string): Pod | undefined {
  const profiles = annotations ? Object.entries(annotations).filter(([key]) => key.includes(PROFILE)) : [];
  const kept = profiles.length > 0 ? `"annotations":${JSON.stringify(Object.fromEntries(profiles))}` : '';
  return sharedPod(kept + rest.replace(INCIDENTAL, '')) ?? undefined;
}

const POD_START = '{"kind":"Pod","apiVersion":"v1",';

/** A pod's metadata is parsed only if it is unusual, or may name a profile. */
function podMetadataOf(json: string, specAt: number): (Kin & Pick<ObjectMeta, 'annotations'>) | undefined {
  const kin = json.startsWith(POD_START) && !json.slice(0, specAt).includes(PROFILE) && readKin(json);
  if (kin) return kin;
  const head = headOf(json, specAt);
  return head?.kind === 'Pod' && head.apiVersion === 'v1' ? head.metadata : undefined;
}

/** Most pods are repeats of one template, so that only their metadata needs reading. */
export function outlineOf(json: string): Outline | undefined {
  const specAt = findSpec(json);
  const metadata = podMetadataOf(json, specAt);
  const likeness = metadata && likenessOf(metadata.annotations, json.slice(specAt));
  return likeness && { metadata, likeness };
}

/** A pod's text without its status and its last brace. */
export const beforeStatus = (pod: string): string => pod.slice(0, pod.lastIndexOf(',"status":{'));

const IMAGES = /"image":"(?:[^"\\]|\\.)*"/g;

function imagesOf(pod: string): string | undefined {
  const start = findSpec(pod);
  return start < 0 ? undefined : beforeStatus(pod).slice(start).match(IMAGES)?.join();
}

/** For two versions of a pod. No update can move a container or take one away, so their order need not be known. */
export function haveSameImages(pod: string, old: string): boolean {
  const images = imagesOf(pod);
  return images !== undefined && images === imagesOf(old);
}

/** The pod template of a built-in workload. */
function templateTextOf(json: string): string | undefined {
  const specAt = findSpec(json);
  const start = specAt < 0 ? -1 : findTemplate(json, specAt);
  const end = start < 0 ? -1 : endOfValue(json, start + TEMPLATE_KEY.length);
  return end < 0 ? undefined : json.slice(start + TEMPLATE_KEY.length, end);
}

/** That template from the end of its metadata on. */
export function templateSpecTextOf(json: string): string | undefined {
  const template = templateTextOf(json) ?? '';
  return template.slice(Math.max(0, findSpec(template))) || undefined;
}

/** The likeness of the pods of a built-in workload, before admission. */
export function templateLikenessOf(json: string): Pod | undefined {
  const template = templateTextOf(json);
  return (template && outlineOf(POD_START + template.slice(1))?.likeness) || undefined;
}
