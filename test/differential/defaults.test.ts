import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { prepareForCreate } from '../../kube/create.ts';
import { applyDefaults } from '../../kube/defaults.ts';
import { manifest, pod } from '../admission/support.ts';
import { create } from '../support/api-client.ts';
import { API_SERVER, startApiServer } from '../support/api-server.ts';
import { has } from '../support/needs.ts';

const APPARMOR = 'container.apparmor.security.beta.kubernetes.io';
const REGISTRATION = 'admissionregistration.k8s.io/v1';
const app = (fields, name = 'app') => ({ name, image: 'app', ...fields });
const limited = (limits, fields, name) => app({ resources: { limits }, ...fields }, name);
const labels = { app: 'web' };
const selector = { matchLabels: labels };
const template = (spec) => ({
  metadata: { labels },
  spec: { containers: [limited({ cpu: 0.5 }, { ports: [{ containerPort: 80 }] })], ...spec },
});
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1.5Gi' } } };
const rules = [{ operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] }];
const webhook = {
  name: 'a.b.example',
  clientConfig: { service: { namespace: 'a', name: 'b' } },
  rules,
  sideEffects: 'None',
  admissionReviewVersions: ['v1'],
};
const fieldRef = { fieldPath: 'metadata.name' };

const OBJECTS = {
  'pull policies': pod({
    containers: ['a', 'a:latest', 'a:1', 'host:5000/a', `a@sha256:${'0'.repeat(64)}`, 'A'].map((image, i) => ({
      name: `c${i}`,
      image,
    })),
  }),
  'zero values': pod(
    {
      hostPID: false,
      tolerations: [],
      nodeSelector: {},
      serviceAccount: 'robot',
      containers: [app({ tty: false, args: null, env: [{ name: 'A', value: '' }] })],
    },
    { labels: { host: '' }, annotations: {} },
  ),
  'requests from limits': pod({
    containers: [limited({ cpu: '0.1001', memory: '1.5Gi' })],
    initContainers: [limited({ cpu: 1, memory: '1e3' }, {}, 'init')],
  }),
  'pod-level resources': pod({
    resources: { limits: { cpu: '4', memory: '1Gi' } },
    initContainers: [limited({ cpu: '1' }, { restartPolicy: 'Always' }, 'sidecar')],
    containers: [limited({ cpu: '500m', 'hugepages-2Mi': '4Mi' })],
  }),
  'host network': pod(template({ hostNetwork: true }).spec),
  'probes and env': pod({
    containers: [
      app({
        livenessProbe: { httpGet: { port: 80, host: '' } },
        readinessProbe: { grpc: { port: 80 } },
        lifecycle: { preStop: { httpGet: { port: 80 } } },
        env: [
          { name: 'A', valueFrom: { fieldRef } },
          { name: 'B', valueFrom: { resourceFieldRef: { resource: 'limits.cpu' } } },
        ],
      }),
    ],
  }),
  volumes: pod({
    serviceAccountName: 'robot',
    containers: [
      app({
        volumeMounts: [
          { name: 'v0', mountPath: '/a', readOnly: false },
          { name: 'v1', mountPath: '/b' },
        ],
      }),
    ],
    volumes: [
      {},
      { image: { reference: 'data' } },
      { secret: { secretName: 's' } },
      { hostPath: { path: '/' } },
      {
        projected: {
          sources: [{ serviceAccountToken: { path: 't' } }, { downwardAPI: { items: [{ path: 'n', fieldRef }] } }],
        },
      },
      { ephemeral: { volumeClaimTemplate: { spec: claim } } },
      { rbd: { monitors: ['m'], image: 'i' } },
    ].map((source, i) => ({ name: `v${i}`, ...source })),
  }),
  AppArmor: pod(
    { containers: [app(), app({}, 'b')] },
    { annotations: { [`${APPARMOR}/app`]: 'unconfined', [`${APPARMOR}/b`]: 'localhost/x' } },
  ),
  scheduling: pod(
    {
      schedulingGates: [{ name: 'wait' }],
      topologySpreadConstraints: [
        {
          maxSkew: 1,
          topologyKey: 'zone',
          whenUnsatisfiable: 'DoNotSchedule',
          labelSelector: {},
          matchLabelKeys: ['app'],
        },
      ],
      affinity: {
        podAffinity: {
          requiredDuringSchedulingIgnoredDuringExecution: [
            { topologyKey: 'zone', labelSelector: {}, mismatchLabelKeys: ['app', 'absent'] },
          ],
        },
      },
    },
    { labels },
  ),
  ...Object.fromEntries(
    [
      ['v1', 'PodTemplate', { template: template({ hostNetwork: true }) }],
      ['v1', 'ReplicationController', { spec: { template: template() } }],
      ['apps/v1', 'Deployment', { spec: { selector, template: template() } }],
      ['apps/v1', 'DaemonSet', { spec: { selector, template: template() } }],
      ['apps/v1', 'ReplicaSet', { spec: { selector, template: template() } }],
      [
        'apps/v1',
        'StatefulSet',
        {
          spec: { selector, template: template(), volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }] },
        },
      ],
      ['batch/v1', 'Job', { spec: { template: template({ restartPolicy: 'Never' }) } }],
      [
        'batch/v1',
        'CronJob',
        { spec: { schedule: '@daily', jobTemplate: { spec: { template: template({ restartPolicy: 'Never' }) } } } },
      ],
      ['v1', 'Service', { spec: { type: 'LoadBalancer', sessionAffinity: 'ClientIP', ports: [{ port: 80 }] } }],
      ['v1', 'PersistentVolumeClaim', { spec: claim }],
      ['v1', 'LimitRange', { spec: { limits: [{ type: 'Container', max: { cpu: 2 }, min: { memory: '1Mi' } }] } }],
      ['v1', 'ResourceQuota', { spec: { hard: { cpu: '0.0001', pods: 3 } } }],
      ['v1', 'Namespace', {}],
      ['scheduling.k8s.io/v1', 'PriorityClass', { value: 1 }],
      ['storage.k8s.io/v1', 'StorageClass', { provisioner: 'example.com/disk' }],
      ['networking.k8s.io/v1', 'NetworkPolicy', { spec: { egress: [{ ports: [{ port: 53 }] }] } }],
      [
        'rbac.authorization.k8s.io/v1',
        'RoleBinding',
        { roleRef: { kind: 'Role', name: 'r' }, subjects: [{ kind: 'User', name: 'u' }] },
      ],
      [REGISTRATION, 'MutatingWebhookConfiguration', { webhooks: [webhook] }],
      [REGISTRATION, 'ValidatingWebhookConfiguration', { webhooks: [webhook] }],
      [
        REGISTRATION,
        'ValidatingAdmissionPolicy',
        { spec: { matchConstraints: { resourceRules: rules }, validations: [{ expression: 'true' }] } },
      ],
      [
        REGISTRATION,
        'ValidatingAdmissionPolicyBinding',
        { spec: { policyName: 'p', validationActions: ['Deny'], matchResources: {} } },
      ],
    ].map(([apiVersion, kind, fields]) => [kind, manifest(apiVersion, kind, 'sample', fields)]),
  ),
};

/** What the server allocates or keeps for itself, and the unset times and empty statuses that it spells out. */
const NOT_MODELLED = /^(managedFields|creationTimestamp|last\w+Time|clusterIPs?|ipFamilies|ipFamilyPolicy|nodePort)$/;
const modelled = (object) =>
  JSON.parse(JSON.stringify(object), (key, value) =>
    NOT_MODELLED.test(key) || (key === 'status' && JSON.stringify(value) === '{}') ? undefined : value,
  );

describe.skipIf(!has(...API_SERVER))('defaults and create-time fix-ups match the real server', () => {
  let server;
  beforeAll(async () => {
    const mutators = 'NamespaceLifecycle,ServiceAccount,Priority,DefaultTolerationSeconds,StorageObjectInUseProtection';
    server = await startApiServer({ flags: [`--disable-admission-plugins=${mutators}`] });
    await server.put(manifest('v1', 'Namespace', 'shop'));
  }, 120_000);
  afterAll(() => server?.stop());

  test.each(Object.entries(OBJECTS))('%s', async (_, object) => {
    const stored = await server.must(create(object, { dryRun: true }));
    const ours = JSON.parse(JSON.stringify(object));
    ours.metadata.uid = stored.metadata.uid;
    // The server defaults an object again when it reads it back.
    const admit = () => modelled(applyDefaults(prepareForCreate(applyDefaults(ours), 34)));
    expect(admit()).toEqual(modelled(stored));
    expect(admit()).toEqual(modelled(stored));
  });
});
