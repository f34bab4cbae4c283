import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { validateMutated } from '../../admission/validation.ts';
import { applyDefaults } from '../../kube/defaults.ts';
import { parseQuantity } from '../../kube/quantity.ts';
import { mutated } from '../admission/plugins/judge.ts';
import { fakeRequest, manifest, pod } from '../admission/support.ts';
import { create, replace } from '../support/api-client.ts';
import { API_SERVER, startApiServer } from '../support/api-server.ts';
import { namespace } from '../support/differential.ts';
import { has } from '../support/needs.ts';

const app = (fields) => ({ name: 'app', image: 'app:1', ...fields });
const only = (fields) => ({ containers: [app(fields)] });
const noEscalation = (fields) => only({ securityContext: { allowPrivilegeEscalation: false, ...fields } });
const BUILDER = manifest('v1', 'ServiceAccount', 'builder', { imagePullSecrets: [{ name: 'registry' }] });
const FPGA = 'example.com/fpga';

describe.skipIf(!has(...API_SERVER))('against the real server', () => {
  let server = null;
  beforeAll(async () => {
    server = await startApiServer({ flags: ['--disable-admission-plugins=DefaultTolerationSeconds'] });
    const [shop, account] = namespace('shop');
    for (const object of [shop, { ...account, automountServiceAccountToken: false }, BUILDER]) await server.put(object);
  }, 60_000);
  afterAll(() => server?.stop());

  const spell = (sizes) =>
    server.request(
      create(pod({ volumes: sizes.map((sizeLimit, i) => ({ name: `v${i}`, emptyDir: { sizeLimit } })) }), {
        dryRun: true,
      }),
    );

  test('quantities are spelt the same', async () => {
    const digits = fc.oneof(
      fc.stringMatching(/^\d{1,4}0{0,4}$/),
      fc.stringMatching(/^\d{1,20}$/),
      fc.constantFrom('1024', '2048', '512'),
    );
    const parts = fc.tuple(
      fc.constantFrom('', '', '+'),
      digits,
      fc.oneof(
        fc.constant(''),
        digits.map((fraction) => `.${fraction}`),
      ),
      fc.constantFrom(...' n u m k M G T P E Ki Mi Gi Ti Pi Ei e0 e3 E2 e-3 e-11 e+7'.split(' ')),
    );
    const sizes = [
      ...fc.sample(parts, { seed: 1, numRuns: 3000 }).map((chosen) => chosen.join('')),
      '.5',
      '5.',
      '.',
      'Mi',
      '+',
      '-0',
    ];
    const { body, message } = await spell(sizes);
    expect(message).toBeUndefined();
    const real = body.spec.volumes.map(({ emptyDir }, i) => `${sizes[i]} ${emptyDir.sizeLimit}`);
    expect(sizes.map((size) => `${size} ${parseQuantity(size)}`)).toEqual(real);
  });

  test.each(['1K', '1mi', '1e', '1Mi5', '1 Mi', '1.2.3', '2GB', '--1', ''])(
    '%j is no quantity, in the same words',
    async (size) => {
      const { message } = await spell([size]);
      expect(() => parseQuantity(size)).toThrow(message.split('as a Pod: ')[1]);
    },
  );

  const storage = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const volume = { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, hostPath: { path: '/data' } };
  const tier = { driverName: 'disk.example.com', parameters: { iops: '1' } };
  const finalizers = ({ metadata }) => metadata.finalizers;
  const ownToken = {
    volumes: [{ name: 'own', emptyDir: {} }],
    initContainers: [
      app({
        name: 'init',
        volumeMounts: [{ name: 'own', mountPath: '/var/run/secrets/kubernetes.io/serviceaccount' }],
      }),
    ],
  };
  const equipment = ({ spec }) =>
    JSON.parse(
      JSON.stringify([
        spec.volumes,
        spec.imagePullSecrets,
        spec.containers[0].volumeMounts,
        spec.initContainers[0].volumeMounts,
      ]).replace(/access-\w{5}/g, 'access'),
    );

  test.each([
    ['StorageObjectInUseProtection', manifest('v1', 'PersistentVolumeClaim', 'c', { spec: storage }), finalizers],
    ['StorageObjectInUseProtection', manifest('v1', 'PersistentVolume', 'v', { spec: volume }), finalizers],
    ['StorageObjectInUseProtection', manifest('storage.k8s.io/v1', 'VolumeAttributesClass', 'fast', tier), finalizers],
    [
      'TaintNodesByCondition',
      manifest('v1', 'Node', 'one', { spec: { taints: [{ key: 'a', effect: 'NoSchedule' }] } }),
      ({ spec }) => spec.taints,
    ],
    ['ServiceAccount', pod({ serviceAccountName: 'builder', ...ownToken }), equipment],
  ])('%s adds the same: %#', async (plugin, object, partOf) => {
    const stored = await server.must(create(object, { dryRun: true }));
    expect(partOf(stored)).not.toEqual(partOf(object));
    expect(partOf(mutated(plugin, { object }, [BUILDER]))).toEqual(partOf(stored));
  });

  const invalidSpecs = [
    only({ resources: { requests: { cpu: '2' }, limits: { cpu: '1.5' } } }),
    only({ resources: { requests: { [FPGA]: '1' }, limits: { [FPGA]: '2' } } }),
    only({ resources: { requests: { [FPGA]: '1' } } }),
    { ...only({ resources: { limits: { cpu: '2' } } }), resources: { requests: { cpu: '1' }, limits: { cpu: '1' } } },
    { containers: [app(), app()] },
    { containers: [app({ image: '' })], initContainers: [app()] },
    { volumes: [{ name: 'v' }, { name: 'v' }] },
    only({ volumeMounts: [{ name: 'absent', mountPath: '/a' }] }),
    {
      volumes: [{ name: 'v' }],
      ...only({
        volumeMounts: [
          { name: 'v', mountPath: '/a' },
          { name: 'v', mountPath: '/a' },
        ],
      }),
    },
    noEscalation({ privileged: true }),
    noEscalation({
      capabilities: { add: ['CAP_SYS_ADMIN'] },
      runAsUser: 1,
      seLinuxOptions: { type: 't' },
      seccompProfile: { type: 'RuntimeDefault' },
    }),
    { securityContext: { seccompProfile: { type: 'Localhost' } } },
    only({ securityContext: { seccompProfile: { type: 'RuntimeDefault', localhostProfile: 'p' } } }),
  ];
  const deployment = (spec) => {
    const template = { metadata: { labels: { app: 'web' } }, spec: pod(spec).spec };
    return manifest('apps/v1', 'Deployment', 'web', { spec: { selector: { matchLabels: { app: 'web' } }, template } });
  };

  const labelledTemplate = deployment({});
  labelledTemplate.spec.template.metadata.labels.by = 'a b';
  const invalidLabels = [
    manifest('v1', 'ConfigMap', 'c', { metadata: { labels: { by: 'system:admin' } } }),
    pod({}, { labels: { by: `${'a'.repeat(63)}-` } }),
    labelledTemplate,
  ];

  test.each([...invalidSpecs.map((spec) => pod(spec)), ...invalidSpecs.map(deployment), ...invalidLabels])(
    'invalid $kind %#',
    async (object) => {
      const { code, message } = await server.request(create(object, { dryRun: true }));
      expect(validateMutated(fakeRequest({ object: applyDefaults(object) }), 34)).toMatchObject({ code, message });
    },
  );

  test.each([
    [{ containers: [app({ image: 'app:2' })], activeDeadlineSeconds: 5 }, 200],
    [
      {
        tolerations: [
          { key: 'a', operator: 'Exists' },
          { key: 'b', operator: 'Exists' },
        ],
      },
      200,
    ],
    [{ tolerations: [{ operator: 'Exists' }] }, 422],
    [{ containers: [app(), app({ name: 'proxy' })] }, 422],
    [only({ imagePullPolicy: 'Always' }), 422],
    [{ nodeSelector: { pool: 'a' }, tolerations: [] }, 422],
  ])('pod update %#', async (change, expected) => {
    await server.request(create(pod({ tolerations: [{ key: 'a', operator: 'Exists' }] }, { name: 'stored' })));
    const old = await server.must({ path: '/api/v1/namespaces/shop/pods/stored' });
    const object = { ...old, spec: { ...old.spec, ...change } };
    const { code, message } = await server.request(replace(object, { dryRun: true }));
    expect(code).toBe(expected);
    const denial = validateMutated(fakeRequest({ object: applyDefaults(structuredClone(object)), old }), 34);
    // After the first line, the server prints a diff of its internal structs.
    expect(denial?.message.split('\n')[0]).toBe(message?.split('\n')[0]);
  });

  const sized = (name, limits) => app({ name, resources: { requests: { cpu: '1', memory: '1Gi' }, limits } });
  const all = { cpu: '1', memory: '1Gi' };

  test.each([
    [{ cpu: '2' }, undefined, 200],
    [undefined, { cpu: '2' }, 422],
    [all, all, 422],
  ])('resize %#', async (limits, initLimits, expected) => {
    await server.request(
      create(pod({ containers: [sized('app')], initContainers: [sized('init')] }, { name: 'resized' })),
    );
    const old = await server.must({ path: '/api/v1/namespaces/shop/pods/resized' });
    const object = structuredClone(old);
    object.spec.containers[0].resources.limits = limits;
    object.spec.initContainers[0].resources.limits = initLimits;
    const { code, message } = await server.request(replace(object, { subresource: 'resize', dryRun: true }));
    expect(code).toBe(expected);
    expect(validateMutated(fakeRequest({ object, old, subresource: 'resize' }), 34)?.message).toBe(message);
  });
});
