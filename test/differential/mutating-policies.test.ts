import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { create } from '../support/api-client.ts';
import { API_SERVER } from '../support/api-server.ts';
import { differential, namespace } from '../support/differential.ts';
import { inNamespace, mutating, podIn, witness } from '../support/extensions.ts';
import { has } from '../support/needs.ts';

const SEED = Number(process.env.SEED ?? 1);
const pick = (...values) => fc.constantFrom(...values);

const spec = (fields) => `Object{spec: Object.spec{${fields}}}`;
const labels = (map) => `Object{metadata: Object.metadata{labels: ${map}}}`;
const add = (path, value) => `JSONPatch{op: 'add', path: ${path}, value: ${value}}`;

const WORKING = [
  spec(
    "securityContext: Object.spec.securityContext{seccompProfile: Object.spec.securityContext.seccompProfile{type: 'RuntimeDefault'}}",
  ),
  spec("containers: [Object.spec.containers{name: 'proxy', image: 'proxy'}]"),
  spec(
    "containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, env: [Object.spec.containers.env{name: 'A', value: 'b'}]})",
  ),
  labels("{'count': string(object.spec.containers.size())}"),
  labels("{'passes': object.metadata.?labels.?passes.orValue('') + 'x'}"),
  labels("{'team': variables.team}"),
  `[${add("'/metadata/labels/' + jsonpatch.escapeKey('example.com/by')", 'request.userInfo.username')}]`,
  `[${add("'/spec/containers/-'", "Object.spec.containers{name: 'log-' + string(object.spec.containers.size()), image: 'log:2'}")}]`,
  "[JSONPatch{op: 'test', path: '/spec/containers/0/image', value: 'app:1'}, JSONPatch{op: 'replace', path: '/spec/containers/0/image', value: 'app:2'}]",
  "[JSONPatch{op: 'copy', from: '/metadata/name', path: '/metadata/labels/name'}]",
];
const FAULTY = [
  "[JSONPatch{op: 'remove', path: '/metadata/labels/tier'}]",
  `[${add("'/spec/hostPid'", 'true')}]`,
  spec("containers: [Object.spec.containers{name: 'app', imagePolicy: 'Always'}]"),
  spec("tolerations: [Object.spec.tolerations{operator: 'Exists'}]"),
  spec("nodeSelector: {'disk': 'ssd'}"),
  spec('securityContext: Object.spec.security{runAsUser: 1}'),
  labels("{'tier': string(object.metadata.labels.tier) + '2'}"),
];

const policies = fc.record({
  expressions: fc.array(pick(...WORKING, ...WORKING, ...FAULTY), { minLength: 1, maxLength: 3 }),
  spec: fc.record({
    failurePolicy: pick('Fail', 'Ignore'),
    reinvocationPolicy: pick('Never', 'IfNeeded'),
    variables: pick([{ name: 'team', expression: "namespaceObject.metadata.name + '-team'" }]),
    matchConditions: pick(
      [],
      [],
      [{ name: 'small', expression: 'object.spec.containers.size() < 2' }],
      [{ name: 'web', expression: "object.metadata.labels.tier == 'web'" }],
    ),
  }),
});

describe.skipIf(!has(...API_SERVER))('MutatingAdmissionPolicy against a real API server', () => {
  it('agrees on generated mutations, their faults and their reinvocation', { timeout: 240_000 }, async () => {
    // One policy to a namespace: the server runs several in an order of its own.
    const samples = fc.sample(policies, { seed: SEED, numRuns: 60 }).map((sample, i) => ({ ...sample, ns: `n${i}` }));
    const probe = create(podIn('probe', 'probe'), { dryRun: true });
    const { before, real, replayed } = await differential({
      server: {
        featureGates: { MutatingAdmissionPolicy: true },
        flags: ['--runtime-config=admissionregistration.k8s.io/v1beta1=true'],
      },
      setup: [...['probe', ...samples.map(({ ns }) => ns)].flatMap((ns) => namespace(ns)), ...witness()],
      change: {
        manifests: [
          ...samples.flatMap(({ ns, expressions, spec }) =>
            mutating(ns, expressions, spec, { matchResources: inNamespace(ns) }),
          ),
          ...mutating('probe', [labels("{'ready': 'yes'}")], {}, { matchResources: inNamespace('probe') }),
        ],
      },
      changeReady: async (server) => (await server.request(probe)).body.metadata?.labels?.ready,
      requests: samples.flatMap(({ ns }) => [
        create(podIn(ns, 'bare')),
        create(
          podIn(
            ns,
            'web',
            {
              containers: [
                { name: 'proxy', image: 'old:1' },
                { name: 'app', image: 'app' },
              ],
            },
            { labels: { tier: 'web' } },
          ),
        ),
      ]),
    });
    expect(replayed).toEqual(real);
    expect(real.filter(({ verdict }) => verdict === 'deny').length).toBeGreaterThan(5);
    expect(
      real.filter(({ warnings }, i) => warnings && `${warnings}` !== `${before[i].warnings}`).length,
    ).toBeGreaterThan(30);
  });
});
