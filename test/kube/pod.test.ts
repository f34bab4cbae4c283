import { expect, test } from 'vitest';
import { containerTotals } from '../../kube/container-totals.ts';
import { containersOf, podTemplateOf } from '../../kube/pod.ts';
import { qosClassOf } from '../../kube/qos.ts';

const template = { spec: { containers: [] } };

test.each([
  ['v1', 'PodTemplate', { template }, template],
  ['apps/v1', 'Deployment', { spec: { template } }, template],
  ['batch/v1', 'CronJob', { spec: { jobTemplate: { spec: { template } } } }, template],
  ['v1', 'ReplicationController', { spec: { template: null } }, undefined],
  ['batch.volcano.sh/v1alpha1', 'Job', { spec: { template } }, undefined],
])('the template of %s %s', (apiVersion, kind, fields, expected) => {
  expect(podTemplateOf({ apiVersion, kind, ...fields })).toBe(expected);
});

test('containers come in the order init, regular, ephemeral', () => {
  expect(containersOf({ ephemeralContainers: ['c'], containers: ['b'], initContainers: ['a'] })).toEqual([
    'a',
    'b',
    'c',
  ]);
});

const cpu = (amount, restartPolicy) => ({ resources: { requests: { cpu: amount } }, restartPolicy });

test.each([
  ['sidecars add', [cpu('1', 'Always')], '1500m'],
  ['an init container counts when it is the peak', [cpu('2')], '2'],
  ['it runs beside earlier sidecars only', [cpu('1', 'Always'), cpu('2'), cpu('100m', 'Always')], '3'],
])('totals: %s', (_, initContainers, expected) => {
  const totals = containerTotals({ initContainers, containers: [cpu('500m')] }, ({ resources }) => resources.requests);
  expect(String(totals.get('cpu'))).toBe(expected);
});

const fixed = { requests: { cpu: '1', memory: '1Gi' }, limits: { cpu: '1000m', memory: '1024Mi' } };

test.each([
  [{ containers: [cpu('0')] }, 'BestEffort'],
  [{ containers: [{ resources: fixed }, {}] }, 'Burstable'],
  [{ containers: [{ resources: fixed }] }, 'Guaranteed'],
  [{ containers: [{}], resources: fixed }, 'Guaranteed'],
])('the QoS class of %j is %s', (spec, expected) => {
  expect(qosClassOf(spec)).toBe(expected);
});
