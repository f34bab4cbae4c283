import { isObject } from './json.ts';
import { podTemplateOf } from './pod.ts';
import type { KubeObject } from './types.ts';

type Test = (value: unknown) => boolean;

const text: Test = (value) => typeof value === 'string';
const listOf =
  (item: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(item);
const mapOf =
  (item: Test): Test =>
  (value) =>
    isObject(value) && Object.values(value).every((inner) => inner === null || item(inner));

/** An object whose fields, where they are set, pass their tests. */
function having(fields: Record<string, Test>): Test {
  const tests = new Map(Object.entries(fields));
  return (value) => {
    if (!isObject(value)) return false;
    for (const field in value) if (value[field] !== null && tests.get(field)?.(value[field]) === false) return false;
    return true;
  };
}

const objects = listOf(isObject);
const containers = listOf(
  having({
    name: text,
    image: text,
    args: listOf(text),
    command: listOf(text),
    env: objects,
    ports: objects,
    volumeMounts: objects,
    resources: having({ limits: isObject, requests: isObject }),
    securityContext: having({ capabilities: having({ add: listOf(text), drop: listOf(text) }) }),
  }),
);
const template = having({
  metadata: having({ annotations: mapOf(text), labels: mapOf(text), ownerReferences: objects }),
  spec: having({
    containers,
    initContainers: containers,
    ephemeralContainers: containers,
    securityContext: having({ sysctls: objects }),
    tolerations: objects,
    volumes: objects,
  }),
});

/**
 * False for a pod or workload with the wrong type in a field that replay walks. The server never logs one, but a
 * damaged or forged line may hold anything. Absent fields are fine, so a partial object passes.
 */
export function hasSoundPodShape(object: KubeObject): boolean {
  return template(podTemplateOf(object) ?? {});
}
