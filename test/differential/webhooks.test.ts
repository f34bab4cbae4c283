import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { create, patch, remove } from '../support/api-client.ts';
import { API_SERVER } from '../support/api-server.ts';
import { differential, namespace } from '../support/differential.ts';
import { inNamespace, mutating, podIn, rule, webhook, witness } from '../support/extensions.ts';
import { has } from '../support/needs.ts';
import { reviewing, startWebhookServer } from '../support/webhook-server.ts';

const setLabel = ({ object }, key, value) => ({
  patch: [{ op: 'add', path: '/metadata/labels', value: { ...object.metadata.labels, [key]: value } }],
});
const addContainer = (name) => () => ({
  patch: [{ op: 'add', path: '/spec/containers/-', value: { name, image: name, bogus: 1 } }],
});

const DECISIONS = {
  count: (request) => setLabel(request, 'containers', String(request.object.spec.containers.length)),
  proxy: addContainer('proxy'),
  tally: (request) => setLabel(request, 'passes', `${request.object.metadata.labels?.passes ?? ''}x`),
  logger: addContainer('logger'),
  // As injectors do, it starts the list or adds to it.
  env: ({ object }) => {
    const { env } = object.spec.containers[0];
    const value = { name: `VARIABLE_${env ? 'B' : 'A'}` };
    return { patch: [{ op: 'add', path: `/spec/containers/0/env${env ? '/-' : ''}`, value: env ? value : [value] }] };
  },
  first: () => ({ patch: [{ op: 'add', path: '/spec/containers/0/env', value: [{ name: 'FIRST' }] }] }),
  refuse: ({ name }) =>
    name === 'bad' ? { allowed: false, status: { code: 403, message: 'bad name' } } : { warnings: ['be careful'] },
  silent: () => ({ allowed: false }),
  reason: () => ({ allowed: false, status: { code: 200, reason: 'Because' } }),
  unfit: () => ({ patch: [{ op: 'remove', path: '/spec/volumes/7' }] }),
  untyped: () => ({ patchType: 'JSONPatch' }),
  // Everything that a webhook is told and that does not differ from run to run.
  echo: ({ uid, object, oldObject, dryRun, options, ...rest }) => {
    const sorted = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
    const told = {
      ...rest,
      options: options?.kind,
      object: object?.kind,
      oldObject: oldObject?.metadata.name,
      userInfo: { ...rest.userInfo, extra: undefined },
    };
    return { allowed: false, status: { message: JSON.stringify(told, sorted) } };
  },
};
const ROUTES = {
  ...Object.fromEntries(Object.entries(DECISIONS).map(([name, decide]) => [`/${name}`, reviewing(decide)])),
  '/slow': () => {},
  '/empty': ({ apiVersion, kind }) => ({ apiVersion, kind }),
  '/broken': (_, response) => void response.writeHead(500, { 'Content-Type': 'text/plain' }).end('out of order\n'),
};

describe.skipIf(!has(...API_SERVER, 'openssl'))('webhooks against a real API server', () => {
  let server;
  beforeAll(async () => {
    server = await startWebhookServer(ROUTES);
  });
  afterAll(() => server.stop());

  /** The configuration `NS-ORDER`, which sends the namespace's requests to a route. */
  const hook = (kind, ns, order, route, fields = {}) =>
    webhook(kind, `${ns}-${order}`, {
      clientConfig: { url: `${server.url}/${route}`, caBundle: server.caBundle },
      ...inNamespace(ns),
      ...fields,
    });
  const mapped = (manifests) => manifests.flatMap(({ metadata }) => ['--webhook', `${metadata.name}=${server.url}`]);
  const podsIn = (names) => names.flatMap((ns) => ['good', 'bad'].map((name) => create(podIn(ns, name))));

  it('agrees on called webhooks: patches, reinvocation, refusals and failures', { timeout: 240_000 }, async () => {
    const condition = (expression) => ({ matchConditions: [{ name: 'only', expression }] });
    const everything = { rules: [rule('*/*', ['*'], { scope: 'Namespaced' })] };
    const cases = {
      once: [
        ['Mutating', 'count'],
        ['Mutating', 'proxy'],
      ],
      again: [
        ['Mutating', 'count', { reinvocationPolicy: 'IfNeeded' }],
        ['Mutating', 'proxy'],
      ],
      selected: [
        ['Mutating', 'count'],
        ['Mutating', 'proxy', { objectSelector: { matchLabels: { containers: '1' } } }],
      ],
      unselected: [
        ['Mutating', 'proxy', { objectSelector: { matchLabels: { containers: '1' } } }],
        ['Mutating', 'count'],
      ],
      refused: [['Validating', 'refuse']],
      early: [['Mutating', 'refuse', { admissionReviewVersions: ['v1beta1'] }]],
      silent: [['Validating', 'silent', condition("object.metadata.name == 'bad'")]],
      reason: [['Validating', 'reason']],
      erring: [['Validating', 'silent', condition("object.metadata.labels.a == 'b'")]],
      skipped: [['Validating', 'silent', { ...condition("object.metadata.labels.a == 'b'"), failurePolicy: 'Ignore' }]],
      unfit: [['Mutating', 'unfit', { failurePolicy: 'Ignore' }]],
      untyped: [['Mutating', 'untyped']],
      patching: [['Validating', 'proxy']],
      empty: [['Validating', 'empty']],
      broken: [['Validating', 'broken']],
      ignored: [['Mutating', 'broken', { failurePolicy: 'Ignore' }]],
      slow: [
        ['Validating', 'slow', { timeoutSeconds: 1, failurePolicy: 'Ignore', ...condition("request.name == 'bad'") }],
      ],
      echo: [['Validating', 'echo', everything]],
    };
    const manifests = Object.entries(cases).flatMap(([ns, hooks]) =>
      hooks.map(([kind, route, fields], i) => hook(kind, ns, i, route, fields)),
    );
    const old = podIn('echo', 'old');
    const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: old.metadata };
    const { real, replayed } = await differential({
      setup: [...Object.keys(cases).flatMap((ns) => namespace(ns)), old, ...witness()],
      change: { manifests },
      args: mapped(manifests),
      requests: [
        ...podsIn(Object.keys(cases)),
        patch(old, 'merge', { metadata: { labels: { a: 'b' } } }),
        { ...remove(old), method: 'POST', subresource: 'eviction', body: eviction, dryRun: true },
        remove(old),
      ],
    });
    expect(replayed).toEqual(real);
    expect(real[0].warnings[0]).toMatch(/containers=1$/);
    expect(real[2].warnings[0]).toMatch(/containers=2$/);
  });

  it('calls a webhook again only if a policy has changed the object since', { timeout: 240_000 }, async () => {
    const labelling = (ns, value) =>
      mutating(
        ns,
        [`Object{metadata: Object.metadata{labels: {'tier': ${value}}}}`],
        { reinvocationPolicy: 'IfNeeded' },
        { matchResources: inNamespace(ns) },
      );
    const names = ['steady', 'growing'];
    const hooks = names.map((ns) => hook('Mutating', ns, 0, 'tally', { reinvocationPolicy: 'IfNeeded' }));
    const policies = [
      ...labelling('steady', "'web'"),
      ...labelling('growing', "object.metadata.?labels.?tier.orValue('') + 'x'"),
    ];
    const probe = create(podIn('growing', 'probe'), { dryRun: true });
    const { real, replayed } = await differential({
      server: {
        featureGates: { MutatingAdmissionPolicy: true },
        flags: ['--runtime-config=admissionregistration.k8s.io/v1beta1=true'],
      },
      setup: [...names.flatMap((ns) => namespace(ns)), ...witness()],
      change: { manifests: [...hooks, ...policies] },
      changeReady: async (second) => (await second.request(probe)).body.metadata?.labels?.tier,
      args: mapped(hooks),
      requests: names.map((ns) => create(podIn(ns, 'web'))),
    });
    expect(real.map(({ warnings }) => warnings[0].split(': ').at(-1))).toEqual([
      'tier=web,passes=x',
      'tier=xx,passes=xx',
    ]);
    expect(replayed).toEqual(real);
  });

  it("agrees on the cluster's own webhooks: kept, removed, replaced and deselected", { timeout: 240_000 }, async () => {
    const names = ['kept', 'removed', 'replaced', 'joined', 'leaving', 'arriving', 'preceded'];
    const byLabel = { namespaceSelector: { matchLabels: { mesh: 'on' } } };
    const own = (ns) => [
      hook('Mutating', ns, 1, 'proxy'),
      hook('Validating', ns, 1, 'refuse', { matchConditions: [{ name: 'bad', expression: "request.name == 'bad'" }] }),
    ];
    const mesh = hook('Mutating', 'mesh', 1, 'proxy', byLabel);
    const proposed = [
      hook('Mutating', 'replaced', 1, 'logger'),
      hook('Mutating', 'joined', 0, 'logger'),
      hook('Mutating', 'joined', 2, 'count'),
      hook('Mutating', 'preceded', 0, 'first'),
    ];
    const { before, real, replayed } = await differential({
      setup: [
        ...names.flatMap((ns) => namespace(ns, ns === 'leaving' ? { mesh: 'on' } : {})),
        ...names.slice(0, 4).flatMap(own),
        mesh,
        hook('Mutating', 'preceded', 1, 'env'),
        ...witness(),
      ],
      change: {
        remove: own('removed'),
        manifests: [...proposed, namespace('leaving', { mesh: 'off' })[0], namespace('arriving', { mesh: 'on' })[0]],
      },
      args: mapped([...proposed, mesh]),
      requests: podsIn(names),
    });
    expect(replayed).toEqual(real);
    expect(real.filter((outcome, i) => JSON.stringify(outcome) !== JSON.stringify(before[i]))).toHaveLength(10);
  });
});
