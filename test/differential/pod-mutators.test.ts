import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { manifest, pod } from '../admission/support.ts';
import { create, pathOf } from '../support/api-client.ts';
import { API_SERVER } from '../support/api-server.ts';
import { differential, namespace } from '../support/differential.ts';
import { has } from '../support/needs.ts';

const REGISTRATION = 'admissionregistration.k8s.io/v1';
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 3, numRuns });

/** A policy that refuses every create in the namespace with the value of a CEL expression, to show what mutators did. */
const echo = (name, resource, messageExpression) => [
  manifest(REGISTRATION, 'ValidatingAdmissionPolicy', name, {
    spec: {
      matchConstraints: {
        namespaceSelector: { matchLabels: { echo: name } },
        resourceRules: [
          { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: resource.split(' ') },
        ],
      },
      validations: [{ expression: 'false', messageExpression }],
    },
  }),
  manifest(REGISTRATION, 'ValidatingAdmissionPolicyBinding', name, {
    spec: { policyName: name, validationActions: ['Deny'] },
  }),
];

describe.skipIf(!has(...API_SERVER))('built-in mutators', () => {
  test('change pods as on the real server, and break the same ones', async () => {
    const toleration = fc.constantFrom(
      { operator: 'Exists' },
      { operator: 'Exists', effect: 'NoSchedule' },
      { key: 'gpu', operator: 'Exists' },
      { key: 'gpu', value: 'yes' },
      { key: 'gpu', operator: 'Equal', value: 'yes', effect: 'NoSchedule' },
      { key: 'gpu', operator: 'Equal', value: 'yes', effect: 'NoExecute', tolerationSeconds: 30 },
      { key: 'gpu', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 60 },
      { key: 'node.kubernetes.io/not-ready', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 5 },
      { key: 'example.com/fpga', operator: 'Exists', effect: 'NoSchedule' },
    );
    const resources = fc.constantFrom(
      {},
      { requests: { cpu: '1' } },
      { limits: { 'example.com/fpga': '1', 'a.com/b': '2' } },
    );
    const tolerating = sample(
      fc.record({
        tolerations: fc.array(toleration, { maxLength: 4 }),
        runtimeClassName: fc.constantFrom(undefined, 'sandbox'),
        containers: resources.map((chosen) => [{ name: 'app', image: 'app:1', resources: chosen }]),
      }),
      60,
    );
    const limited = (resources) =>
      pod({ containers: [{ name: 'app', image: 'app:1', resources }] }, { namespace: 'limited' });
    const zoned = (name, spec, labels) => pod(spec, { name, namespace: 'zoned', labels });
    const ZONE = 'topology.kubernetes.io/zone';
    const bind = (name, node) => ({
      method: 'POST',
      path: `${pathOf(zoned(name))}/binding`,
      body: { apiVersion: 'v1', kind: 'Binding', metadata: { name }, target: { kind: 'Node', name: node } },
    });
    const defaults = JSON.stringify([
      { key: 'gpu', operator: 'Equal', value: 'yes', effect: 'NoExecute', tolerationSeconds: 45 },
    ]);

    const { real, replayed } = await differential({
      server: { featureGates: { PodTopologyLabelsAdmission: true } },
      setup: [
        ...['shop', 'limited', 'zoned', 'selective'].flatMap((name) => namespace(name)),
        manifest('node.k8s.io/v1', 'RuntimeClass', 'sandbox', {
          handler: 'runsc',
          scheduling: { tolerations: [{ key: 'gpu', value: 'yes' }] },
        }),
        manifest('v1', 'Node', 'east', {
          metadata: {
            labels: { [ZONE]: 'east-1', 'topology.kubernetes.io/region': 'east', 'topology.kubernetes.io/rack': '7' },
          },
        }),
        zoned('waiting'),
      ],
      change: {
        enableAdmissionPlugins: ['PodTolerationRestriction', 'ExtendedResourceToleration', 'PodNodeSelector'],
        manifests: [
          namespace(
            'shop',
            { echo: 'tolerations' },
            { 'scheduler.alpha.kubernetes.io/defaultTolerations': defaults },
          )[0],
          namespace('zoned', { echo: 'labels' })[0],
          namespace('selective', {}, { 'scheduler.alpha.kubernetes.io/node-selector': ' pool = a , disk=' })[0],
          ...echo(
            'tolerations',
            'pods',
            "object.spec.tolerations.map(t, '%s:%s:%s:%d'.format([t.?key.orValue(''), t.?operator.orValue(''), t.?effect.orValue(''), t.?tolerationSeconds.orValue(0)])).join(' ')",
          ),
          ...echo(
            'labels',
            'pods pods/binding',
            "'labels: ' + ['zone', 'region', 'rack'].map(k, object.metadata.?labels[?'topology.kubernetes.io/' + k].orValue('-')).join(' ')",
          ),
          manifest('v1', 'LimitRange', 'bounds', {
            metadata: { namespace: 'limited' },
            spec: {
              limits: [
                { type: 'Container', default: { cpu: '500m', memory: '128Mi' }, maxLimitRequestRatio: { memory: '2' } },
              ],
            },
          }),
        ],
      },
      requests: [
        ...tolerating.map((spec) => create(pod(spec))),
        create(zoned('placed', { nodeName: 'east' }, { [ZONE]: 'west-1' })),
        create(zoned('lost', { nodeName: 'nowhere' }, { [ZONE]: 'west-1' })),
        bind('waiting', 'east'),
        bind('waiting', 'nowhere'),
        create(limited({ requests: { cpu: '0.6' } })),
        create(limited({ requests: { memory: '128Mi' }, limits: { memory: '257Mi' } })),
        create(limited({ requests: { memory: '128Mi' }, limits: { memory: '259Mi' } })),
        ...[{ pool: 'a' }, { pool: 'b' }, { disk: 'ssd' }].map((nodeSelector) =>
          create(pod({ nodeSelector }, { namespace: 'selective' })),
        ),
      ].map((request) => ({ ...request, dryRun: true })),
    });
    expect(replayed).toEqual(real);
    expect(real.filter(({ message }) => message?.endsWith('labels: east-1 east -'))).toHaveLength(2);
  }, 120_000);
});
