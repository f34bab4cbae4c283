import { applyDefaults } from '../../kube/defaults.ts';
import { InputError } from '../../kube/input-error.ts';
import { type Manifest, readManifests } from '../../kube/manifests.ts';
import { BUILT_IN_RESOURCES, resourceOf } from '../../kube/resources.ts';
import { blankSecret } from '../../kube/secrets.ts';
import { parseTime, SECOND } from '../../kube/time.ts';
import type { DumpedObject } from '../../store/inputs.ts';

/** The fields in which the server and controllers note when something happened. */
const PAST_TIMES =
  /"(?:creationTimestamp|time|lastTransitionTime|lastUpdateTime|lastHeartbeatTime|startedAt|finishedAt)":"(\d{4}-[\dT:-]+Z)"/g;

/** Reads the `--state` files of one run as one dump. */
export function readDump(paths: readonly string[]): DumpedObject[] {
  const manifests = paths.flatMap(readManifests);
  if (manifests.length === 0 && paths.length === 1) throw new InputError(`${paths[0]} holds no Kubernetes object`);
  return dumpOf(manifests);
}

export function dumpOf(manifests: readonly Manifest[]): DumpedObject[] {
  let newest = '';
  const objects = manifests.map(({ object, error }) => {
    const { name, namespace = 'default', uid, resourceVersion, creationTimestamp } = object.metadata ?? {};
    if (typeof name !== 'string')
      throw error(['metadata'], `this ${object.kind} has no name; --state takes "kubectl get -o yaml"`);
    // What the server has stored is defaulted already; what a person or Helm wrote is not.
    if (!uid) applyDefaults(object);
    blankSecret(object);
    const resource = resourceOf(object);
    const json = JSON.stringify(object);
    for (const [, time = ''] of json.matchAll(PAST_TIMES)) if (time > newest) newest = time;
    const isNamespaced = BUILT_IN_RESOURCES.get(resource)?.namespaced ?? object.metadata?.namespace;
    const createdAt = parseTime(creationTimestamp ?? '') || 0;
    return {
      resource,
      namespace: isNamespaced ? namespace : '',
      name,
      version: Number(resourceVersion) || 0,
      createdAt,
      json,
    };
  });
  // A dump does not say when it was taken, only that it was after everything in it.
  const dumpedAt = parseTime(newest) || SECOND;
  return objects.map((object) => ({ ...object, dumpedAt }));
}
