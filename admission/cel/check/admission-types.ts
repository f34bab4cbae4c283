// What the server declares about its variables. `object`, `oldObject` and `params` are dyn: their fields are not checked.
import { BOOL, DYN, INT, listOf, mapOf, STRING, struct, TIMESTAMP, type Type } from './types.ts';

const STRINGS = listOf(STRING);
const KIND = struct('kubernetes.GroupVersionKind', { group: STRING, version: STRING, kind: STRING });
const RESOURCE = struct('kubernetes.GroupVersionResource', { group: STRING, version: STRING, resource: STRING });

export const REQUEST = struct('kubernetes.AdmissionRequest', {
  kind: KIND,
  resource: RESOURCE,
  subResource: STRING,
  requestKind: KIND,
  requestResource: RESOURCE,
  requestSubResource: STRING,
  name: STRING,
  namespace: STRING,
  operation: STRING,
  userInfo: struct('kubernetes.UserInfo', {
    username: STRING,
    uid: STRING,
    groups: STRINGS,
    extra: mapOf(STRING, STRINGS),
  }),
  dryRun: BOOL,
  options: DYN,
});

const CONDITION = struct('kubernetes.NamespaceCondition', {
  status: STRING,
  type: STRING,
  lastTransitionTime: TIMESTAMP,
  message: STRING,
  reason: STRING,
});

export const NAMESPACE = struct('kubernetes.Namespace', {
  metadata: struct('kubernetes.NamespaceMetadata', {
    name: STRING,
    generateName: STRING,
    namespace: STRING,
    labels: mapOf(STRING, STRING),
    annotations: mapOf(STRING, STRING),
    // The server's own spelling: `uid` does not compile.
    UID: STRING,
    creationTimestamp: TIMESTAMP,
    deletionGracePeriodSeconds: INT,
    deletionTimestamp: TIMESTAMP,
    generation: INT,
    resourceVersion: STRING,
    finalizers: STRINGS,
  }),
  spec: struct('kubernetes.NamespaceSpec', { finalizers: STRINGS }),
  status: struct('kubernetes.NamespaceStatus', { conditions: listOf(CONDITION), phase: STRING }),
});

const JSON_PATCH = struct('JSONPatch', { op: STRING, path: STRING, from: STRING, value: DYN });

/** `JSONPatch`, `Object` or `Object.any.path`: the types that a mutation may build. */
export function patchType(name: string): Type | undefined {
  if (name === JSON_PATCH.name) return JSON_PATCH;
  return /^Object($|\.)/.test(name) ? { ...struct(name, {}), fieldType: () => DYN } : undefined;
}

/** The server keeps only primitives, lists and maps in the type of `variables.x`. */
export function variableType(type: Type): Type {
  if (type.name === 'list' || type.name === 'map') return { ...type, params: type.params.map(variableType) };
  return /^(bool|bytes|double|int|null_type|string|uint|google\..*)$/.test(type.name) ? type : DYN;
}
