import { SECOND } from '../../kube/time.ts';
import type { Json, JsonObject, Micros } from '../../kube/types.ts';
import { asList, asNumber, asObject, asString, at } from '../json.ts';
import { toMicros } from '../timestamps.ts';
import { uriOf } from '../uri.ts';
import type { Wrapper } from './wrapper.ts';

/** What a webhook is sent. It has no outcome, and a time only if the webhook that logged it added one. */
export const admissionReview: Wrapper = {
  open(record) {
    const request = asObject(record.request) ?? record;
    const operation = asString(request.operation);
    const resource = asObject(request.resource);
    if (!operation || !resource || !request.userInfo) return undefined;
    const verb = operation === 'CONNECT' ? 'create' : operation.toLowerCase();
    const objectRef = {
      resource: asString(resource.resource),
      namespace: asString(request.namespace),
      // Each item of a deletecollection is reviewed without a name.
      name: asString(request.name) ?? asString(at(request.oldObject, 'metadata', 'name')),
      apiGroup: asString(resource.group),
      apiVersion: asString(resource.version),
      subresource: asString(request.subResource),
    };
    return {
      level: 'RequestResponse',
      auditID: request.uid ?? '',
      requestURI: uriOf(objectRef, verb, request.dryRun === true),
      verb,
      user: request.userInfo,
      objectRef,
      requestObject: request.options,
      responseObject: request.object,
      oldObject: request.oldObject,
      stageTimestamp: toMicros(record.requestReceivedTimestamp) ?? timeOfObjects(request, verb),
    };
  },
};

/** The last time that an object shows. Times are whole seconds, so the fraction orders create, update and delete. */
function timeOfObjects({ object, oldObject }: JsonObject, verb: string): Micros | undefined {
  const latest = Math.max(...[object, oldObject].flatMap(timesIn).map((time) => toMicros(time) ?? 0));
  if (latest <= 0) return undefined;
  if (verb === 'create') return latest;
  const revision = asNumber(at(oldObject, 'metadata', 'resourceVersion')) % (0.4 * SECOND) || 0;
  return latest + (verb === 'delete' ? 0.5 : 0.1) * SECOND + revision;
}

function timesIn(object: Json | undefined): (Json | undefined)[] {
  const metadata = asObject(at(object, 'metadata')) ?? {};
  // `deletionTimestamp` is when the grace period ends.
  const deadline = toMicros(metadata.deletionTimestamp);
  const deletedAt = deadline && deadline - (asNumber(metadata.deletionGracePeriodSeconds) || 0) * SECOND;
  return [
    metadata.creationTimestamp,
    deletedAt,
    ...(asList(metadata.managedFields) ?? []).map((entry) => at(entry, 'time')),
  ];
}
