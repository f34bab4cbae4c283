import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { BUILT_IN_RESOURCES, resourceOf } from '../../kube/resources.ts';
import { Store } from '../../store/store.ts';
import { cli, scratchFolder } from './serve.ts';

const START = Date.parse('2026-03-02T10:00:00Z');
export const DAY = 86_400;
export const PSS = 'pod-security.kubernetes.io/';

/** Times in a story are seconds from its start. */
export const micros = (second) => (START + second * 1000) * 1000;
export const stamp = (second) => new Date(START + second * 1000).toISOString().replace('Z', '000Z');

const HARDENED = {
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  runAsNonRoot: true,
  seccompProfile: { type: 'RuntimeDefault' },
};
export const CONTEXTS = {
  hardened: HARDENED,
  root: { ...HARDENED, runAsUser: 0 },
  privileged: { ...HARDENED, allowPrivilegeEscalation: undefined, privileged: true },
};

export const namespace = (name, labels = {}, metadata = {}) => ({
  kind: 'Namespace',
  apiVersion: 'v1',
  metadata: { name, labels, ...metadata },
});
export const enforcing = (name, level, metadata = {}) => namespace(name, { [`${PSS}enforce`]: level }, metadata);

/** `place` is `namespace/name`. */
export function pod(place, context = 'hardened', { owner = '', container = {}, spec = {}, metadata = {} } = {}) {
  const [namespace, name] = place.split('/');
  const ownerReferences = owner
    ? [{ apiVersion: 'apps/v1', kind: 'DaemonSet', name: owner, controller: true }]
    : undefined;
  const containers = [{ name: 'app', image: 'app:1', securityContext: CONTEXTS[context], ...container }];
  return {
    kind: 'Pod',
    apiVersion: 'v1',
    metadata: { name, namespace, ownerReferences, ...metadata },
    spec: { containers, ...spec },
  };
}

/** An audit log, written one request at a time. */
export class Story {
  lines: string[] = [];

  /** Options: `by`, `as`, `id`, `level`, `code`, `message`, `sent`, `subresource`, `annotations`, `query`. */
  write(second, verb, object, options: Record<string, never> | object = {}) {
    const { by = 'alice', as, id = `id-${second}`, level = 'RequestResponse', subresource, ...rest } = options as never;
    const { code = verb === 'create' ? 201 : 200, message, sent = object, annotations, query = '' } = rest as never;
    const { name, namespace } = object.metadata;
    const { group, resource } = BUILT_IN_RESOURCES.get(resourceOf(object));
    const path = [group ? 'apis' : 'api', object.apiVersion, namespace && `namespaces/${namespace}`, resource];
    const metadata = { resourceVersion: `${1000 + this.lines.length}`, ...object.metadata };
    const isGone = verb === 'delete' || code >= 400;
    const event = {
      kind: 'Event',
      apiVersion: 'audit.k8s.io/v1',
      level,
      auditID: id,
      stage: 'ResponseComplete',
      requestURI: `/${[...path, verb !== 'create' && name, subresource].filter(Boolean).join('/')}${query}`,
      verb,
      user: { username: by },
      impersonatedUser: as && { username: as },
      userAgent: 'kubectl/v1.34.3',
      objectRef: { resource, namespace, name, apiGroup: group || undefined, apiVersion: 'v1', subresource },
      responseStatus: { metadata: {}, message, code },
      requestObject: level === 'Metadata' || verb === 'delete' ? undefined : sent,
      responseObject: level !== 'RequestResponse' ? undefined : isGone ? { kind: 'Status' } : { ...object, metadata },
      requestReceivedTimestamp: stamp(second),
      stageTimestamp: stamp(second),
      annotations,
    };
    this.lines.push(JSON.stringify(event));
    return this;
  }

  create = (second, object, options?) => this.write(second, 'create', object, options);
  update = (second, object, options?) => this.write(second, 'update', object, options);
  patch = (second, object, sent, options?) => this.write(second, 'patch', object, { sent, ...options });
  remove = (second, object, options?) => this.write(second, 'delete', object, options);

  /** Runs `analyze --db` on it, and opens the database to read. `files` are JSON documents that `args` may name. */
  async analyzed(args: string[] = [], files = {}) {
    const folder = scratchFolder();
    const db = join(folder, 'story.db');
    for (const [name, documents] of Object.entries<unknown[]>(files))
      writeFileSync(join(folder, name), documents.map((it) => JSON.stringify(it)).join('\n---\n'));
    const placed = args.map((arg) => (arg in files ? join(folder, arg) : arg));
    const command = ['analyze', '-', '--db', db, '--workers=1', '--kubernetes-version=1.34', '-o', 'json', ...placed];
    const { code, stderr } = await cli(command, this.lines.join('\n'));
    if (code !== 0) throw new Error(stderr);
    const store = new Store({ mode: 'read', path: db });
    onTestFinished(() => store.close());
    return { store, db };
  }
}
