import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, request as send } from 'node:https';
import { text } from 'node:stream/consumers';
import { BUILT_IN_RESOURCES, resourceOf } from '../../kube/resources.ts';

const PATCH_TYPES = {
  json: 'application/json-patch+json',
  merge: 'application/merge-patch+json',
  strategic: 'application/strategic-merge-patch+json',
  apply: 'application/apply-patch+yaml',
};

/** The URL of the collection that holds an object. */
export function collectionOf(object) {
  const root = object.apiVersion.includes('/') ? '/apis' : '/api';
  const id = resourceOf(object);
  const namespace = BUILT_IN_RESOURCES.get(id)?.namespaced === false ? undefined : object.metadata?.namespace;
  return `${root}/${object.apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${id.split('.')[0]}`;
}

export const pathOf = (object) => `${collectionOf(object)}/${object.metadata.name}`;

/** Requests as data. Add `user`, `as: {username, groups}`, `id` (its Audit-ID) or `dryRun: true` through `rest`. */
export const create = (object, rest = {}) => ({ method: 'POST', path: collectionOf(object), body: object, ...rest });
export const replace = (object, rest = {}) => ({ method: 'PUT', path: pathOf(object), body: object, ...rest });
export const remove = (object, rest = {}) => ({ method: 'DELETE', path: pathOf(object), ...rest });
/** `type` is `json`, `merge`, `strategic` or `apply`. */
export const patch = (object, type, body, rest = {}) => ({
  method: 'PATCH',
  path: pathOf(object),
  type,
  body,
  ...rest,
});

/** A client whose `request` resolves to `{code, body, message, warnings}` whatever the status. */
export function createClient(url, caFile) {
  const agent = new Agent({ keepAlive: true });

  async function request({ method = 'GET', path, subresource, body, type, user = 'admin', as, id, dryRun }) {
    const target = new URL(path, url);
    if (subresource) target.pathname += `/${subresource}`;
    if (dryRun) target.searchParams.set('dryRun', 'All');
    if (type === 'apply') target.search += '&fieldManager=test&force=true';
    const payload = body === undefined ? '' : JSON.stringify(body);
    const headers = {
      Authorization: `Bearer token-of-${user}`,
      'Content-Type': PATCH_TYPES[type] ?? 'application/json',
      'Content-Length': Buffer.byteLength(payload),
      'User-Agent': 'test',
      ...(id && { 'Audit-ID': id }),
      ...(as && { 'Impersonate-User': as.username, 'Impersonate-Group': as.groups ?? [] }),
    };
    const sent = send(target, { method, headers, agent, ca: readFileSync(caFile) });
    const [response] = await once(sent.end(payload), 'response');
    const answer = await text(response);
    const parsed = response.headers['content-type']?.includes('json') ? JSON.parse(answer) : answer;
    const warnings = (response.headersDistinct.warning ?? []).map((header) =>
      Buffer.from(header, 'latin1').toString().slice('299 - "'.length, -1).replace(/\\(.)/g, '$1'),
    );
    const code = response.statusCode;
    return { code, body: parsed, message: code >= 400 ? (parsed.message ?? answer) : undefined, warnings };
  }

  /** The body of a request that has to succeed. */
  async function must(spec) {
    const { code, body, message } = await request(spec);
    if (code >= 400) throw new Error(`${spec.method ?? 'GET'} ${spec.path}: ${code} ${message}`);
    return body;
  }

  /** Creates the object, or replaces the one of its name. A Namespace is merged into the existing one. */
  async function put(object) {
    const { code, body } = await request({ path: pathOf(object) });
    if (code === 404) return must(create(object));
    if (object.kind === 'Namespace') return must(patch(object, 'merge', object));
    return must(
      replace({ ...object, metadata: { ...object.metadata, resourceVersion: body.metadata.resourceVersion } }),
    );
  }

  return { request, must, put, close: () => agent.destroy() };
}
