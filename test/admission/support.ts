import { MissingEvidence, MissingState } from '../../admission/missing-evidence.ts';
import type { Attributes, Cluster, Context, Plugin, Settings } from '../../admission/plugin.ts';
import { BUILT_IN_RESOURCES, groupOf, resourceOf } from '../../kube/resources.ts';

/** Stands for an object that the log does not show. */
export const UNSEEN = Symbol('unseen');

/** A cluster of just these objects. `proposed` ones come from the scenario; `unseen` resources have no evidence. */
export function fakeCluster(objects = [], { proposed = [], unseen = [] } = {}): Cluster {
  const lists = new Map();
  const isIn = (resource, namespace) => (object) =>
    resourceOf(object) === resource && (object.metadata.namespace ?? '') === namespace;
  const list = (resource, namespace) => {
    const key = `${resource} ${namespace}`;
    if (!lists.has(key)) {
      const found = [...objects, ...proposed].filter(isIn(resource, namespace));
      lists.set(
        key,
        found.sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1)),
      );
    }
    return lists.get(key);
  };
  return {
    list,
    get real() {
      return proposed.length ? fakeCluster(objects, { unseen }) : this;
    },
    isRemoved: () => false,
    get(resource, namespace, name) {
      const found = list(resource, namespace).find((object) => object.metadata.name === name);
      if (!found && unseen.includes(resource)) throw new MissingState(`unseen ${resource}`);
      return found;
    },
    isProposed: (object) => proposed.includes(object),
    isAltered: (resource, namespace) => proposed.some(isIn(resource, namespace)),
  };
}

/** A request whose target follows from its objects: `object` alone is a CREATE, `old` alone a DELETE, both an UPDATE. */
export function fakeRequest({ object, old, patch, ...overrides }): Attributes {
  const sample = [object, old].find((body) => body?.kind) ?? {};
  const read = (body) => () => {
    if (body === UNSEEN) throw new MissingEvidence('no body');
    return body;
  };
  const request = {
    id: 'request-1',
    time: 0,
    operation: old ? (object ? 'UPDATE' : 'DELETE') : 'CREATE',
    group: groupOf(sample.apiVersion),
    version: 'v1',
    resource: BUILT_IN_RESOURCES.get(resourceOf(sample))?.resource ?? '',
    subresource: '',
    namespace: sample.metadata?.namespace ?? '',
    name: sample.metadata?.name ?? '',
    user: { username: 'developer', groups: ['system:authenticated'] },
    dryRun: false,
    auditAnnotations: {},
    object: read(object),
    oldObject: read(old),
    patch: () => patch,
    options: () => null,
    ...overrides,
  };
  const { operation, group, version, resource, subresource } = request;
  return { target: { operation, group, version, resource, subresource }, ...request };
}

/** A context that keeps what a plugin says in `warnings`, `audits` and `assumptions`. Share `memories` between requests. */
export function fakeContext(cluster = fakeCluster(), { memories = new Map(), ...overrides } = {}) {
  const said = { warnings: [], audits: {}, assumptions: [] };
  const context: Context = {
    cluster,
    recorded: undefined,
    isReinvocation: false,
    isHeard: true,
    scratch: new Map(),
    peek(key) {
      return this.scratch.get(key);
    },
    reinvoke() {},
    warn: (message) => said.warnings.push(message),
    audit: (key, value) => Object.assign(said.audits, { [key]: value }),
    assume: (assumption) => said.assumptions.push(assumption),
    exercised() {},
    memory: (scope, create) => memories.get(scope) ?? memories.set(scope, create()).get(scope),
    call() {
      throw new MissingEvidence('unmapped endpoint');
    },
    ...overrides,
  };
  return { ...context, ...said };
}

/** Runs both phases of one plugin, on v1.34 unless told. Gives the denial, if any, with its phase. */
export function admit(plugin: Plugin, request: Attributes, context = fakeContext(), settings: Partial<Settings> = {}) {
  const handler = plugin.create({ minor: 34, featureGates: {}, ...settings });
  if (!handler.handles(request, context.cluster, request.namespace)) return undefined;
  for (const phase of ['mutate', 'validate']) {
    const denial = handler[phase]?.(request, context);
    if (denial) return { ...denial, phase };
  }
}

export function manifest(apiVersion, kind, name, fields = {}) {
  const { namespaced } = BUILT_IN_RESOURCES.get(resourceOf({ apiVersion, kind })) ?? {};
  const metadata = { name, ...(namespaced && { namespace: 'shop' }), ...fields.metadata };
  return { apiVersion, kind, ...fields, metadata };
}

/** The pod `shop/web`, with one container unless the spec has its own. */
export function pod(spec = {}, metadata = {}) {
  return manifest('v1', 'Pod', 'web', { metadata, spec: { containers: [{ name: 'app', image: 'app:1' }], ...spec } });
}

const RBAC = 'rbac.authorization.k8s.io';

/** A role and its binding to a user (`bob`) or a group (`system:nodes`), both of this name. Cluster-wide without a namespace. */
export function grant(name, subject, rules, namespace = undefined) {
  const kind = namespace ? 'Role' : 'ClusterRole';
  const metadata = namespace && { namespace };
  const subjects = [{ apiGroup: RBAC, kind: subject.startsWith('system:') ? 'Group' : 'User', name: subject }];
  return [
    manifest(`${RBAC}/v1`, kind, name, { metadata, rules }),
    manifest(`${RBAC}/v1`, `${kind}Binding`, name, { metadata, subjects, roleRef: { apiGroup: RBAC, kind, name } }),
  ];
}

/** `rule('get list', 'apps', 'deployments')`. */
export const rule = (verbs, group, resources, ...resourceNames) => ({
  verbs: verbs.split(' '),
  apiGroups: [group],
  resources: resources.split(' '),
  resourceNames,
});

/** What every cluster has from birth, and so shows that its RBAC is known. */
export const BOOTSTRAP_RBAC = grant('cluster-admin', 'system:masters', [rule('*', '*', '*')]);
