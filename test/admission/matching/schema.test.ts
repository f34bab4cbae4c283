import { describe, expect, it } from 'vitest';
import { API_SERVER, startApiServer } from '../../support/api-server.ts';
import { has } from '../../support/needs.ts';

const KINDS = {
  'api/v1': ['ConfigMap', 'Namespace', 'PersistentVolumeClaim', 'Pod', 'Service', 'ServiceAccount'],
  'apis/apps/v1': ['DaemonSet', 'Deployment', 'ReplicaSet', 'StatefulSet'],
  'apis/batch/v1': ['CronJob', 'Job'],
  'apis/networking.k8s.io/v1': ['Ingress'],
};

const lastPart = (name) => name.slice(name.lastIndexOf('.') + 1);

/** Boils the server's OpenAPI documents down to the notation that schema.ts reads. */
function summarise(schemas) {
  const structs = {};
  function typeOf(schema) {
    const reference = schema.$ref ?? schema.allOf?.[0].$ref;
    if (reference?.endsWith('.Quantity')) return 'quantity';
    const target = reference ? schemas.get(lastPart(reference)) : schema;
    const isAtomic = [schema, target].some((it) => it['x-kubernetes-map-type'] === 'atomic') ? '!' : '';
    if (target.properties) return isAtomic + struct(lastPart(reference));
    if (target.additionalProperties) return `${isAtomic}{}${typeOf(target.additionalProperties)}`;
    if (target.type !== 'array') return target.type === 'object' ? 'any' : (target.type ?? 'any');
    const isMerged =
      schema['x-kubernetes-patch-strategy']?.includes('merge') ||
      ['map', 'set'].includes(schema['x-kubernetes-list-type']);
    return `${isMerged ? '' : '!'}[]${typeOf(target.items)}`;
  }
  function struct(name) {
    if (name in structs) return name;
    structs[name] = '';
    const fields = Object.entries(schemas.get(name).properties);
    structs[name] = fields.map(([key, schema]) => `${key}:${key === 'status' ? 'any' : typeOf(schema)}`).join(' ');
    return name;
  }
  Object.values(KINDS).flat().forEach(struct);
  return Object.fromEntries(Object.entries(structs).sort());
}

describe.skipIf(!has(...API_SERVER))('the table of fields', () => {
  it('is what the API server publishes (vitest --update rewrites it)', async () => {
    const server = await startApiServer();
    try {
      const documents = await Promise.all(
        Object.keys(KINDS).map((path) => server.must({ path: `/openapi/v3/${path}` })),
      );
      const schemas = documents.flatMap(({ components }) => Object.entries(components.schemas));
      const table = summarise(new Map(schemas.map(([name, schema]) => [lastPart(name), schema])));
      await expect(`${JSON.stringify(table, null, 2)}\n`).toMatchFileSnapshot(
        '../../../admission/matching/fields.json',
      );
    } finally {
      await server.stop();
    }
  });
});
