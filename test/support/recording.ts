import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { BUILT_IN_RESOURCES, resourceOf } from '../../kube/resources.ts';

const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));
const START = Date.UTC(2026, 2, 2, 10);

export const CONTROLLER = 'system:serviceaccount:kube-system:replicaset-controller';
export const LONG_AGO = '2025-01-01T00:00:00Z';

const RESTRICTED = {
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  runAsNonRoot: true,
  seccompProfile: { type: 'RuntimeDefault' },
};

/** A pod spec that passes exactly this Pod Security level. */
export function specAt(level, container = {}) {
  const securityContext = { restricted: RESTRICTED, baseline: {}, privileged: { privileged: true } }[level];
  return {
    serviceAccountName: 'default',
    automountServiceAccountToken: false,
    containers: [{ name: 'app', image: 'app:1', securityContext, ...container }],
  };
}

export const cpu = (amount) => specAt('restricted', { resources: { requests: { cpu: amount } } });

export const object = (apiVersion, kind, name, rest = {}, metadata = {}) => ({
  kind,
  apiVersion,
  metadata: { name, namespace: 'shop', ...metadata },
  ...rest,
});
export const namespace = (name, labels = {}) => object('v1', 'Namespace', name, {}, { namespace: undefined, labels });
export const ownedBy = ({ apiVersion, kind, metadata: { name } }) => ({
  ownerReferences: [{ apiVersion, kind, name, controller: true }],
});
export const pod = (name, spec, metadata) => object('v1', 'Pod', name, { spec }, metadata);
export const quota = (name, hard) => object('v1', 'ResourceQuota', name, { spec: { hard } });
export const workload = (kind, name, spec, metadata, replicas = 1) =>
  object(kind === 'Job' ? 'batch/v1' : 'apps/v1', kind, name, { spec: { replicas, template: { spec } } }, metadata);

/** Objects as a dump from before the log has them. */
export const dumped = (...objects) => ({
  apiVersion: 'v1',
  kind: 'List',
  items: objects.map((item) => ({
    ...item,
    metadata: { uid: 'old', resourceVersion: '1', creationTimestamp: LONG_AGO, ...item.metadata },
  })),
});

/** Writes an audit log as the API server would, a request every two seconds. Each method returns the request's id. */
export class Recording {
  events = [];

  #log(verb, subject, { user = 'alice', as, subresource, query = '', code = 200, message, level, ...rest }) {
    const { name, namespace } = subject.metadata;
    const { group, resource } = BUILT_IN_RESOURCES.get(resourceOf(subject)) ?? {
      group: 'example.com',
      resource: 'widgets',
    };
    const auditID = `request-${this.events.length}`;
    const time = new Date(START + this.events.length * 2000).toISOString().replace('Z', '000Z');
    const { requestObject, responseObject, annotations } = rest;
    const hasName =
      verb !== 'deletecollection' && !(verb === 'create' && subject.metadata.generateName && !subresource);
    this.events.push({
      kind: 'Event',
      apiVersion: 'audit.k8s.io/v1',
      level: level ?? 'RequestResponse',
      auditID,
      stage: 'ResponseComplete',
      requestURI: `/api/v1${namespace ? `/namespaces/${namespace}` : ''}/${resource}${query}`,
      verb,
      user: { username: user },
      impersonatedUser: as && { username: as },
      objectRef: {
        resource,
        namespace,
        name: hasName ? name : undefined,
        apiGroup: group || undefined,
        apiVersion: 'v1',
        subresource,
      },
      responseStatus: { metadata: {}, message, code },
      requestObject: level === 'Metadata' ? undefined : requestObject,
      responseObject: level ? undefined : message ? { kind: 'Status', apiVersion: 'v1', code } : responseObject,
      requestReceivedTimestamp: time,
      stageTimestamp: time,
      annotations,
    });
    return auditID;
  }

  #stored(subject) {
    return {
      ...subject,
      metadata: { uid: 'new', resourceVersion: `${100 + this.events.length}`, ...subject.metadata },
    };
  }

  create(subject, { stored = subject, ...options } = {}) {
    const { generateName, name } = subject.metadata;
    const requestObject = { ...subject, metadata: { ...subject.metadata, name: generateName ? undefined : name } };
    return this.#log('create', subject, { code: 201, requestObject, responseObject: this.#stored(stored), ...options });
  }

  refuse(subject, cause, options) {
    const message = `${resourceOf(subject)} "${subject.metadata.name}" is forbidden: ${cause}`;
    return this.create(subject, { code: 403, message, ...options });
  }

  update(subject, options) {
    return this.#log('update', subject, { requestObject: subject, responseObject: this.#stored(subject), ...options });
  }

  patch(result, requestObject, options) {
    return this.#log('patch', result, { requestObject, responseObject: this.#stored(result), ...options });
  }

  bind(subject, options) {
    const requestObject = { kind: 'Binding', apiVersion: 'v1', target: { name: 'node-1' } };
    return this.#log('create', subject, { subresource: 'binding', code: 201, requestObject, ...options });
  }

  evict(subject) {
    return this.#log('create', subject, { subresource: 'eviction', code: 201, requestObject: { kind: 'Eviction' } });
  }

  delete(subject, options) {
    const metadata = { ...subject.metadata, deletionTimestamp: LONG_AGO, deletionGracePeriodSeconds: 0 };
    return this.#log('delete', subject, { responseObject: this.#stored({ ...subject, metadata }), ...options });
  }

  deleteAll(subject, query) {
    return this.#log('deletecollection', subject, { query, level: 'Request' });
  }

  toString() {
    return this.events.map((event) => `${JSON.stringify(event)}\n`).join('');
  }
}

/** A scratch folder with these files, and the built executable run in it. An array is written as YAML documents. */
export function folder(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'kube-whatif-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    const isText = typeof content === 'string' || content instanceof Recording;
    const documents = () =>
      [content]
        .flat()
        .map((document) => JSON.stringify(document))
        .join('\n---\n');
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), Buffer.isBuffer(content) ? content : isText ? `${content}` : documents());
  }
  const run = (args, options) =>
    spawnSync(process.execPath, [MAIN, ...args.split(' ')], { cwd, encoding: 'utf8', maxBuffer: 2 ** 28, ...options });
  const output = (args) => {
    const { status, stdout, stderr } = run(args);
    if (status !== 0) throw new Error(`${args}: exit ${status}: ${stderr}`);
    return stdout;
  };
  const lines = (args) =>
    output(`${args} -o jsonl`)
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { cwd, run, output, lines, json: (args) => JSON.parse(output(`${args} -o json`)) };
}

function prepare(log, { scenario = 'restricted', state, args = '' }) {
  const isNamed = typeof scenario === 'string';
  const files = {
    'audit.log': log,
    ...(state && { 'state.json': state }),
    ...(!isNamed && { 'change.yaml': scenario }),
  };
  const command = `analyze audit.log -s ${isNamed ? scenario : 'change.yaml'} ${state ? '--state state.json' : ''} ${args}`;
  return [folder(files), `${command} --kubernetes-version 1.34`.replace(/ +/g, ' ')];
}

/** The verdicts on a log, by request id. */
export function verdictsOn(log, options = {}) {
  const [place, command] = prepare(log, options);
  return Object.fromEntries(place.lines(command).map((line) => [line.id, line]));
}

export function reportOn(log, options = {}) {
  const [place, command] = prepare(log, options);
  return place.json(command);
}
