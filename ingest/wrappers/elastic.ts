import type { Json, JsonObject } from '../../kube/types.ts';
import { asList, asObject, asString, at } from '../json.ts';
import type { Wrapper } from './wrapper.ts';

/** Marks an event whose objects lost their labels, annotations and owners on the way. */
export const METADATA_LOST = 'kube-whatif/metadata-lost';

/** Search results, and the documents of Elastic's Kubernetes integration, whose pipeline rebuilds the event. */
export const elastic: Wrapper = {
  lists: ['hits'],
  open(record) {
    const event = asObject(at(record.kubernetes, 'audit'));
    if (!event) return asList(at(record.hits, 'hits'));
    return asString(at(record.event, 'original')) ?? restored(event);
  },
};

/** The pipeline removes `metadata` from both bodies, and writes `_` for the dots in annotation keys. */
function restored(event: JsonObject): JsonObject {
  const { name, namespace, resource } = asObject(event.objectRef) ?? {};
  const annotations = Object.fromEntries(
    Object.entries(asObject(event.annotations) ?? {}).map(([key, value]) => [
      key.replace(/^[^/]*/, (domain) => domain.replaceAll('_', '.')),
      value,
    ]),
  );
  const withName = (body: Json | undefined) => {
    const object = asObject(body);
    if (!object || object.metadata || object.kind === 'Status' || object.kind === 'DeleteOptions') return body;
    annotations[METADATA_LOST] = 'true';
    // What matters of a Namespace is its labels, and it would be false to say that it has none.
    if (resource === 'namespaces') return undefined;
    return object.kind ? { ...object, metadata: { name, namespace } } : body;
  };
  const bodies = { requestObject: withName(event.requestObject), responseObject: withName(event.responseObject) };
  return { ...event, ...bodies, annotations };
}
