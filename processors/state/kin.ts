// Reads whose an object is from the start of its text, in a fifth of the time that parsing its metadata takes.
import type { ObjectMeta, OwnerReference } from 'kubernetes-types/meta/v1.js';
import { FLAT, STRING, STRINGS, struct } from '../../ingest/json-patterns.ts';
import { matchAt } from '../../ingest/json-text.ts';
import { detach } from '../../kube/remember.ts';

export type Owner = Omit<OwnerReference, 'uid'>;

/** The metadata that tells an object's name and owners. Of its labels, only the template's hash need be there. */
export interface Kin extends Pick<ObjectMeta, 'name' | 'generateName' | 'labels'> {
  readonly ownerReferences?: readonly Owner[];
}

export const TEMPLATE_HASH = 'pod-template-hash';

const NAME = String.raw`"([\w./-]+)"`;
const OTHER_LABEL = String.raw`"(?!${TEMPLATE_HASH}")[\w./-]+":${STRING}`;
const LABELS = String.raw`\{(?:${OTHER_LABEL}(?:,(?=")|(?=\})))*(?:"${TEMPLATE_HASH}":${NAME}(?:,${OTHER_LABEL})*)?\}`;
const CONTROLLER = `"apiVersion":${NAME},"kind":${NAME},"name":${NAME},"uid":${STRING},"controller":true`;
const INTEGER = String.raw`(?:0|[1-9]\d*)`;

const METADATA = struct({
  name: NAME,
  generateName: NAME,
  namespace: STRING,
  uid: STRING,
  resourceVersion: STRING,
  generation: INTEGER,
  creationTimestamp: `(?:${STRING}|null)`,
  deletionTimestamp: STRING,
  deletionGracePeriodSeconds: INTEGER,
  labels: LABELS,
  annotations: FLAT,
  ownerReferences: String.raw`\[\{${CONTROLLER}(?:,"blockOwnerDeletion":(?:true|false))?\}\]`,
  finalizers: STRINGS,
});
const HEAD = new RegExp(String.raw`\{"kind":"\w+","apiVersion":"[\w./]+","metadata":${METADATA},"spec":\{`, 'y');

/** Undefined unless the metadata is in the server's own form, with one owner at most and no managed fields. */
export function readKin(json: string): Kin | undefined {
  const match = matchAt(HEAD, json, 0);
  if (!match) return undefined;
  const [name, generateName, hash, owner] = [match[1], match[2], match[3], match[6]];
  const controller = owner && {
    apiVersion: match[4] as string,
    kind: match[5] as string,
    name: detach(owner),
    controller: true,
  };
  return {
    name: name && detach(name),
    generateName: generateName && detach(generateName),
    labels: hash ? { [TEMPLATE_HASH]: hash } : undefined,
    ownerReferences: controller ? [controller] : undefined,
  };
}
