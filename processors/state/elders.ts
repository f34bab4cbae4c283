import { BUILT_IN_RESOURCES } from '../../kube/resources.ts';
import { parseTime } from '../../kube/time.ts';
import type { KubeObject, Micros } from '../../kube/types.ts';
import type { DumpedObject } from '../../store/inputs.ts';
import type { LoggedRequest } from '../replay/logged-request.ts';
import { objectOf, parseObject } from './entry.ts';

/**
 * A dump taken after the log lacks the objects that were there when the log began and went during it, yet they took
 * quota. The first write to one shows it, and this gives it as a dump from before the log would have.
 */
export function elderOf(
  logged: LoggedRequest,
  name: string,
  logStart: Micros,
  isItem: boolean,
): DumpedObject | undefined {
  const { resource, home, target, before } = logged;
  if (!home || target.operation === 'CREATE' || target.operation === 'CONNECT' || target.subresource === 'scale')
    return undefined;
  const shown = isItem ? objectOf(before) : parseObject(logged.json);
  const createdAt = parseTime(shown?.metadata?.creationTimestamp ?? '');
  if (
    !shown?.metadata ||
    !(createdAt <= logStart) ||
    shown.kind !== (BUILT_IN_RESOURCES.get(resource)?.kind ?? shown.kind)
  )
    return undefined;
  const { deletionTimestamp: _at, deletionGracePeriodSeconds: _grace, ...metadata } = shown.metadata;
  // The write that shows it may be the one that finished it.
  const status = resource === 'pods' && target.subresource === 'status' ? { status: { phase: 'Running' } } : {};
  const object: KubeObject = { ...shown, metadata, ...status };
  const version = Number(metadata.resourceVersion) || 0;
  return {
    resource,
    namespace: home,
    name,
    version,
    createdAt,
    dumpedAt: logged.request.time,
    json: JSON.stringify(object),
    isElder: true,
  };
}
