import type { Scale } from 'kubernetes-types/autoscaling/v1.js';
import type { Binding, Namespace } from 'kubernetes-types/core/v1.js';
import type { DeleteOptions } from 'kubernetes-types/meta/v1.js';
import type { Eviction } from 'kubernetes-types/policy/v1.js';
import { ifKnown } from '../../admission/missing-evidence.ts';
import { searchFor } from '../../ingest/json-text.ts';
import { InputError } from '../../kube/input-error.ts';
import { BUILT_IN_RESOURCES } from '../../kube/resources.ts';
import { matchesFieldSelector, matchesSelector, parseLabelSelector } from '../../kube/selectors.ts';
import type { KubeObject } from '../../kube/types.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import { optionsOf, queryOf } from '../replay/request-options.ts';
import { type ClusterState, sectionOf } from './cluster-state.ts';
import { afterDeletion, isGone } from './deletion.ts';
import { type Entry, hasBody, objectOf, parseObject, withPatch } from './entry.ts';
import { mentionsDeletion, metadataOf } from './object-text.ts';

/** Requests that are answered and never stored. */
const NOT_STORED = /^(authentication|authorization)\.k8s\.io$/;

const GRACE_PERIOD = /"deletionGracePeriodSeconds":(\d+)/;
const findFinalizers = searchFor('"finali', 'zers"');

/**
 * What a successful write leaves of its object: its next version, null if it is gone, undefined if it is untouched.
 * @param seen The object that validation saw, for a log without responses.
 */
export function effectOf(logged: LoggedRequest, seen: () => KubeObject, state: ClusterState): Entry | null | undefined {
  const { before, request } = logged;
  const { operation, subresource, group } = logged.target;
  if (operation === 'CONNECT' || subresource === 'token' || NOT_STORED.test(group)) return undefined;
  if (operation === 'DELETE' || subresource === 'eviction') return deleted(logged);
  if (subresource === 'binding') {
    const binding = parseObject<Binding>(request.status ? request.requestJson() : logged.json);
    const nodeName = binding?.target?.name ?? 'unknown';
    if (!before) earlyBindings(logged, state).set(request.name, nodeName);
    return before && { ...before, nodeName };
  }
  if (subresource === 'scale') {
    const [object, scale] = [objectOf<Scale>(before), ifKnown(seen) as Scale | undefined];
    if (!object || !scale) return undefined;
    return { object: { ...object, spec: { ...object.spec, replicas: scale.spec?.replicas ?? 0 } } as Scale };
  }

  const { json } = logged;
  if (json !== undefined && !mentionsDeletion(json)) {
    if (logged.resource !== 'pods') return logged.parsed ? { object: logged.parsed } : { json };
    // Pods are many and seldom looked at again, and text costs the collector far less.
    const early = operation === 'CREATE' ? earlyBindings(logged, state) : undefined;
    const nodeName = early?.size ? early.get(logged.name) : undefined;
    return nodeName && early?.delete(logged.name) ? { json, nodeName } : { json };
  }
  // A node's labels can be changed through its status.
  const patch =
    json === undefined &&
    subresource === 'status' &&
    logged.resource !== 'nodes' &&
    request.verb === 'patch' &&
    request.requestJson();
  if (patch) return before ? withPatch(before, patch) : {};
  const object = ifKnown(seen);
  // A status write without a body spoils nothing that admission reads. Nor does a patch that could not be applied to it.
  if (!object) return before && subresource === 'status' ? undefined : {};
  const waits =
    !isGone(object.metadata) || (object.kind === 'Namespace' && (object as Namespace).spec?.finalizers?.length);
  return object.metadata?.deletionTimestamp && !waits ? null : { object };
}

/** A scheduler can be so quick that its binding completes before the pod's create does. */
const earlyBindings = ({ home }: LoggedRequest, state: ClusterState) =>
  sectionOf(state.touch(home), 'early-bindings', () => new Map<string, string>());

function deleted(logged: LoggedRequest): Entry | null {
  const { request, resource, before } = logged;

  if (request.verb === 'delete' && request.status && request.responseJson() !== undefined) {
    const { json } = logged;
    // In a built-in kind only the server writes these as keys, so the usual answer needs no parsing.
    const grace =
      BUILT_IN_RESOURCES.has(resource) && findFinalizers(json ?? '') < 0 && GRACE_PERIOD.exec(json ?? '')?.[1];
    if (grace) return grace === '0' ? null : { json };
    const metadata = json === undefined ? undefined : metadataOf(json);
    return metadata?.deletionTimestamp && (resource === 'namespaces' || !isGone(metadata)) ? { json } : null;
  }

  const old = parseObject(request.oldJson()) ?? objectOf(before);
  // Where the log has no options, a second delete is the kubelet's, which is final.
  const isFinal = old?.metadata?.deletionTimestamp && request.verb === 'delete' && request.requestJson() === undefined;
  const object = old && afterDeletion(old, request.time, gracePeriodOf(logged) ?? (isFinal ? 0 : undefined));
  return object ? { object } : null;
}

/** The grace period that a delete or an eviction asks for. */
export function gracePeriodOf({ request, target, json }: LoggedRequest): number | undefined {
  if (target.subresource !== 'eviction') return (optionsOf(request, 'DELETE') as DeleteOptions).gracePeriodSeconds;
  return parseObject<Eviction>(request.status ? request.requestJson() : json)?.deleteOptions?.gracePeriodSeconds;
}

/** Whether a `deletecollection` takes this object. */
export function collectionMatcher({ request }: LoggedRequest): (object: KubeObject | undefined) => boolean {
  const query = queryOf(request);
  const [labels, fields] = [query.get('labelSelector'), query.get('fieldSelector')];
  if (!labels && !fields) return () => true;
  try {
    const selector = parseLabelSelector(labels ?? '');
    return (object) =>
      object !== undefined &&
      matchesSelector(selector, object.metadata?.labels) &&
      matchesFieldSelector(fields ?? '', object);
  } catch (error) {
    if (error instanceof InputError) return () => false;
    throw error;
  }
}

/** Stands for the objects that a `deletecollection` may have taken without any input showing it. */
export const UNSEEN_ITEM = '';

/** The objects that a `deletecollection` took: those that it answered with, or else the known ones that it selects. */
export function collectionOf(logged: LoggedRequest, state: ClusterState): [name: string, entry: Entry][] {
  const { resource, home } = logged;
  const list = parseObject<KubeObject & { items?: KubeObject[] }>(logged.json);
  if (list?.kind?.endsWith('List')) {
    const type = { apiVersion: list.apiVersion, kind: list.kind.slice(0, -'List'.length) };
    return (list.items ?? []).map((item) => [item.metadata?.name ?? '', { object: { ...type, ...item } }]);
  }
  const matches = collectionMatcher(logged);
  const known = [...state.entries(resource, home)];
  const taken = known.filter(([, entry]) => matches(objectOf(entry)));
  const mayTakeMore = state.dumped.size === 0 || known.some(([, entry]) => !hasBody(entry) && !matches(undefined));
  return mayTakeMore ? [...taken, [UNSEEN_ITEM, {}]] : taken;
}
