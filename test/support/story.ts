import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Store } from '../../store/store.ts';
import { folder, Recording, specAt } from './recording.ts';

const START = Date.parse('2026-03-02T10:00:00Z');
export const DAY = 86_400;
export const PSS = 'pod-security.kubernetes.io/';

/** Times in a story are seconds from its start. */
export const micros = (second) => (START + second * 1000) * 1000;
export const stamp = (second) => new Date(START + second * 1000).toISOString().replace('Z', '000Z');

const HARDENED = specAt('restricted').containers[0].securityContext;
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

/** A recording whose requests have times of their own, for questions about the past. Each one's id is `id-SECOND`. */
export class Story {
  log = new Recording();

  #at(second, { id = `id-${second}` }, _written) {
    const times = { requestReceivedTimestamp: stamp(second), stageTimestamp: stamp(second) };
    Object.assign(this.log.events.at(-1), { auditID: id, ...times });
    return this;
  }

  create = (second, object, options = {}) => this.#at(second, options, this.log.create(object, options));
  update = (second, object, options = {}) => this.#at(second, options, this.log.update(object, options));
  patch = (second, object, sent, options = {}) => this.#at(second, options, this.log.patch(object, sent, options));
  bind = (second, object, options = {}) => this.#at(second, options, this.log.bind(object, options));
  remove = (second, object, options = {}) =>
    this.#at(second, options, this.log.delete(object, { responseObject: { kind: 'Status' }, ...options }));

  /** Runs `analyze --db` on it, and opens the database to read. `files` are documents that `args` may name. */
  analyzed(args = '', files = {}) {
    const { cwd, output } = folder({ 'audit.log': this.log, ...files });
    output(`analyze audit.log --db story.db --workers=1 --kubernetes-version=1.34 ${args}`.trim());
    const db = join(cwd, 'story.db');
    const store = new Store({ mode: 'read', path: db });
    onTestFinished(() => store.close());
    return { store, db };
  }
}
