import { getOwn, isObject } from '../../kube/json.ts';
import { parseQuantity } from '../../kube/quantity.ts';
import { BUILT_IN_RESOURCES, resourceOf } from '../../kube/resources.ts';
import type { Json, JsonObject, KubeObject } from '../../kube/types.ts';
import TABLE from './fields.json' with { type: 'json' };

/**
 * The minor version whose OpenAPI document fields.json sums up. Each struct there is a list of `field:type`, where
 * `[]T` is a list, `{}T` a map, and a leading `!` marks a value that server-side apply replaces whole.
 */
export const SCHEMA_MINOR = 34;

const structs = new Map<string, ReadonlyMap<string, string>>();

function fieldsOf(struct: string): ReadonlyMap<string, string> | undefined {
  const text = structs.has(struct) ? undefined : getOwn(TABLE, struct);
  if (text) structs.set(struct, new Map(text.split(' ').map((field) => field.split(':') as [string, string])));
  return structs.get(struct);
}

export const METADATA_FIELDS = [...(fieldsOf('ObjectMeta')?.keys() ?? [])];

/** Whether all the fields of this kind are known. Of any other, only the metadata is. */
export const hasSchema = (object: KubeObject) =>
  BUILT_IN_RESOURCES.has(resourceOf(object)) && fieldsOf(object.kind ?? '')?.has('apiVersion') === true;

/** A place that does not fit the schema, or that may only be replaced whole. */
export type Finding = {
  /** As `.spec.containers[0].image`. */
  readonly path: string;
  /** As `.spec.containers[name="app"].image`. */
  readonly keyedPath: string;
} & (
  | { readonly is: 'atomic' }
  | { readonly is: 'mistyped'; readonly expected: string; readonly value: Json }
  | { readonly is: 'unknown'; readonly parent: JsonObject; readonly key: string }
);

function isQuantity(value: Json): boolean {
  try {
    return (typeof value === 'string' || typeof value === 'number') && Boolean(parseQuantity(value));
  } catch {
    return false;
  }
}

function expectation(type: string, value: Json): string | undefined {
  if (type === 'string' || type === 'boolean') return typeof value === type ? undefined : type;
  if (type === 'integer') return Number.isInteger(value) ? undefined : type;
  if (type === 'quantity') return isQuantity(value) ? undefined : type;
  if (type.startsWith('[]')) return Array.isArray(value) ? undefined : 'list';
  return isObject(value) ? undefined : 'map';
}

function walk(value: Json, marked: string, path: string, keyedPath: string, findings: Finding[]): void {
  const type = marked.replace(/^!/, '');
  if (type === 'any') return;
  const expected = expectation(type, value);
  if (expected) findings.push({ is: 'mistyped', path, keyedPath, expected, value });
  else if (type !== marked) findings.push({ is: 'atomic', path, keyedPath });
  if (expected || typeof value !== 'object' || value === null) return;

  if (Array.isArray(value)) {
    value.forEach((item, index) => {
      const key = type === marked && isObject(item) && item.name ? `name=${JSON.stringify(item.name)}` : index;
      walk(item, type.slice(2), `${path}[${index}]`, `${keyedPath}[${key}]`, findings);
    });
    return;
  }
  const fields = fieldsOf(type);
  for (const [key, member] of Object.entries(value)) {
    if (member === undefined) continue;
    const place = { path: `${path}.${key}`, keyedPath: `${keyedPath}.${key}` };
    const memberType = fields ? fields.get(key) : type.slice(2);
    if (memberType) walk(member, memberType, place.path, place.keyedPath, findings);
    else findings.push({ is: 'unknown', ...place, parent: value, key });
  }
}

/** Checks a whole or partial object against the schema of `like`. */
export function inspect(value: unknown, like: KubeObject): Finding[] {
  const findings: Finding[] = [];
  if (hasSchema(like) || !isObject(value)) walk(value as Json, like.kind ?? '', '', '', findings);
  else if (value.metadata !== undefined) walk(value.metadata, 'ObjectMeta', '.metadata', '.metadata', findings);
  return findings;
}
