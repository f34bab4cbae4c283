import type { Request } from '../../ingest/types.ts';
import type { JsonObject, KubeObject } from '../../kube/types.ts';
import { parseObject } from '../state/entry.ts';

export function queryOf({ uri }: Request): URLSearchParams {
  const start = uri.indexOf('?');
  return new URLSearchParams(start < 0 ? '' : uri.slice(start));
}

const OPTIONS_KIND = { CREATE: 'CreateOptions', UPDATE: 'UpdateOptions', DELETE: 'DeleteOptions' };

/** The options as admission receives them: a patch has those of the create or update that it amounts to. */
export function optionsOf(request: Request, operation: Request['operation']): (KubeObject & JsonObject) | null {
  if (operation === 'CONNECT') return null;
  const query = queryOf(request);
  const options: JsonObject = {};
  for (const key of ['fieldManager', 'fieldValidation', 'propagationPolicy']) {
    if (query.has(key)) options[key] = query.get(key);
  }
  if (query.has('gracePeriodSeconds')) options.gracePeriodSeconds = Number(query.get('gracePeriodSeconds'));
  if (request.dryRun) options.dryRun = ['All'];
  const body = operation === 'DELETE' || !request.status ? parseObject<JsonObject>(request.requestJson()) : undefined;
  return { ...options, ...body, kind: OPTIONS_KIND[operation], apiVersion: 'meta.k8s.io/v1' };
}

/** The object of a CONNECT, which the log has only as a URL. */
export function connectOptionsOf(request: Request): KubeObject {
  const { resource, subresource, uri } = request;
  const query = queryOf(request);
  if (subresource === 'proxy') {
    const kind = { nodes: 'NodeProxyOptions', services: 'ServiceProxyOptions' }[resource] ?? 'PodProxyOptions';
    const path = /\/proxy(\/[^?]*)/.exec(uri)?.[1];
    return { kind, apiVersion: 'v1', ...(path && { path }) };
  }
  const options: JsonObject = {};
  for (const stream of ['stdin', 'stdout', 'stderr', 'tty']) {
    if (query.has(stream) && !/^(0|false)$/i.test(query.get(stream) ?? '')) options[stream] = true;
  }
  if (query.get('container')) options.container = query.get('container');
  if (subresource === 'exec') options.command = query.has('command') ? query.getAll('command') : null;
  if (query.has('ports')) options.ports = query.getAll('ports').join().split(',').map(Number);
  const kind = { exec: 'PodExecOptions', attach: 'PodAttachOptions' }[subresource] ?? 'PodPortForwardOptions';
  return { kind, apiVersion: 'v1', ...options };
}
