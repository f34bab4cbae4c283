import { clone, getOwn, isObject, setOwn } from '../json.ts';
import type { Json, KubeObject } from '../types.ts';

interface Schema {
  default?: Json;
  nullable?: boolean;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
}

export interface CustomResourceDefinition extends KubeObject {
  spec?: { versions?: { name?: string; schema?: { openAPIV3Schema?: Schema } }[] };
}

/** Fills in, in place, the defaults in a custom resource's schema. */
export function applySchemaDefaults(object: KubeObject, definition: CustomResourceDefinition): void {
  const version = definition.spec?.versions?.find(({ name }) => object.apiVersion?.endsWith(`/${name}`));
  fill(object, version?.schema?.openAPIV3Schema);
}

function fill(value: unknown, schema: Schema | undefined): void {
  if (Array.isArray(value)) for (const item of value) fill(item, schema?.items);
  if (!schema || !isObject(value)) return;
  for (const [key, field] of Object.entries(schema.properties ?? {})) {
    const own = getOwn(value, key);
    if (field.default !== undefined && (own === undefined || (own === null && !field.nullable)))
      setOwn(value, key, clone(field.default));
  }
  const others = typeof schema.additionalProperties === 'object' ? schema.additionalProperties : undefined;
  for (const [key, inner] of Object.entries(value)) fill(inner, getOwn(schema.properties, key) ?? others);
}
