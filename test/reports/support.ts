import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Store } from '../../store/store.ts';
import { dumped, folder, LONG_AGO, namespace, object, specAt, workload } from '../support/recording.ts';

export const PSS = 'pod-security.kubernetes.io/';

/** A namespace with the service account that its pods need. */
export const home = (name, labels = {}) => [
  namespace(name, labels),
  object('v1', 'ServiceAccount', 'default', {}, { namespace: name }),
];

/** `place` is `namespace/name`; `spec` is a pod's, or the level that it passes. */
export function app(place, spec, { kind = 'Deployment', ...metadata } = {}) {
  const [namespace, name] = place.split('/');
  return workload(kind, name, typeof spec === 'string' ? specAt(spec) : spec, { namespace, ...metadata });
}

export const bornInLog = (made) => ({
  ...made,
  metadata: { ...made.metadata, creationTimestamp: '2026-03-02T10:00:00Z' },
});
export const bornLongAgo = (made) => ({ ...made, metadata: { ...made.metadata, creationTimestamp: LONG_AGO } });

/** A folder whose `a.db` holds this log and state. `ask` runs a command on it, and `store` opens it. */
export function analyzed({ log, state, args = '', files = {} }) {
  const place = folder({
    ...(log && { 'audit.log': log }),
    ...(state && { 'state.json': dumped(...state) }),
    ...files,
  });
  const inputs = [log && 'audit.log', state && '--state state.json', args].filter(Boolean).join(' ');
  const report = place.json(`analyze ${inputs} --db a.db --workers 1 --kubernetes-version 1.34`);
  const store = (mode = 'read') => {
    const opened = new Store({ mode, path: join(place.cwd, 'a.db') });
    onTestFinished(() => opened.close());
    return opened;
  };
  return { ...place, report, store, ask: (command) => place.json(`${command} --db a.db`) };
}

/** An object of what `pick` gives for each item, by its name. */
export const byName = (items, pick) => Object.fromEntries(items.map((it) => [it.name ?? it.workload, pick(it)]));
