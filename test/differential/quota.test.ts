import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { create, pathOf } from '../support/api-client.ts';
import { API_SERVER } from '../support/api-server.ts';
import { differential, namespace } from '../support/differential.ts';
import { has } from '../support/needs.ts';
import { object, quota } from '../support/recording.ts';

const some = (...values) => fc.option(fc.constantFrom(...values), { nil: undefined, freq: 8 });

const container = fc.record({
  requests: fc.record({ cpu: some('50m', '0.1001', '250m'), memory: some('64Mi', '128Mi') }),
  limits: fc.record({ memory: some('256Mi', '1Gi'), 'example.com/gpu': fc.constantFrom(undefined, undefined, '1') }),
});
const podSpec = fc
  .record({
    containers: fc.array(container, { minLength: 1, maxLength: 2 }),
    inits: fc.array(fc.tuple(container, fc.constantFrom(undefined, 'Always')), { maxLength: 2 }),
    activeDeadlineSeconds: fc.constantFrom(undefined, undefined, 60),
    priorityClassName: fc.constantFrom(undefined, undefined, 'high'),
  })
  .map(({ containers, inits, ...rest }) => ({
    containers: containers.map((resources, n) => ({ name: `app-${n}`, image: 'app:1', resources })),
    initContainers: inits.map(([resources, restartPolicy], n) => ({
      name: `init-${n}`,
      image: 'app:1',
      resources,
      restartPolicy,
    })),
    ...rest,
  }));
const serviceSpec = fc.record({
  type: fc.constantFrom('ClusterIP', 'NodePort', 'LoadBalancer'),
  ports: fc.subarray(
    [
      { name: 'a', port: 80 },
      { name: 'b', port: 81 },
    ],
    { minLength: 1 },
  ),
});
const claimSpec = fc.record({
  accessModes: fc.constant(['ReadWriteOnce']),
  storageClassName: fc.constantFrom('fast', 'slow'),
  resources: fc.constantFrom('1Gi', '1536Mi', '3Gi').map((storage) => ({ requests: { storage } })),
});

/** The server names a random one of several quotas that are all exceeded, so each has its own namespace. */
const QUOTAS = {
  compute: { hard: { 'requests.cpu': '3', 'limits.memory': '9Gi', 'requests.example.com/gpu': '5' } },
  objects: {
    hard: {
      'services.nodeports': '4',
      'services.loadbalancers': '2',
      'count/pods': '8',
      'fast.storageclass.storage.k8s.io/requests.storage': '5Gi',
    },
  },
  terminating: { hard: { pods: '3', memory: '600Mi' }, scopes: ['Terminating'] },
  priority: {
    hard: { pods: '9' },
    scopeSelector: { matchExpressions: [{ scopeName: 'PriorityClass', operator: 'NotIn', values: ['high'] }] },
  },
};

describe.skipIf(!has(...API_SERVER, 'kube-controller-manager'))('ResourceQuota', () => {
  test('refuses the same seeded creates as the real server, in the same words', async () => {
    const manifests = Object.entries(QUOTAS).map(([name, spec]) => ({
      ...quota(name),
      metadata: { name, namespace: name },
      spec,
    }));
    const kinds = fc.oneof(
      { weight: 3, arbitrary: podSpec.map((spec) => ['Pod', spec]) },
      serviceSpec.map((spec) => ['Service', spec]),
      claimSpec.map((spec) => ['PersistentVolumeClaim', spec]),
    );
    const places = fc.constantFrom(...Object.keys(QUOTAS));
    const requests = fc
      .sample(fc.tuple(kinds, places, fc.nat(3)), { seed: 6, numRuns: 240 })
      .map(([[kind, spec], place, dice], n) =>
        create(object('v1', kind, `o-${n}`, { spec }, { namespace: place }), { dryRun: dice === 0 }),
      );
    const { real, replayed } = await differential({
      server: { controllers: ['resourcequota-controller'] },
      setup: [
        ...Object.keys(QUOTAS).flatMap((name) => namespace(name)),
        object('scheduling.k8s.io/v1', 'PriorityClass', 'high', { value: 9 }, { namespace: undefined }),
      ],
      change: { manifests },
      requests,
      async changeReady(server) {
        const stored = await Promise.all(manifests.map((manifest) => server.must({ path: pathOf(manifest) })));
        return stored.every(({ spec, status }) => Object.keys(spec.hard).every((name) => status.used?.[name]));
      },
    });
    expect(replayed).toEqual(real);
    for (const cause of ['must specify', ...Object.keys(QUOTAS).map((name) => `exceeded quota: ${name}`)]) {
      expect(real.map(({ message }) => message).join()).toContain(cause);
    }
  }, 180_000);
});
