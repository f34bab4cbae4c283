import { expect, it } from 'vitest';
import { imagePolicyWebhook } from '../../../admission/plugins/image-policy-webhook.ts';
import { SECOND } from '../../../kube/time.ts';
import { kubeconfigFor } from '../../support/api-server.ts';
import { admit, fakeContext, fakeRequest, pod } from '../support.ts';

const kubeConfig = kubeconfigFor({ server: 'https://images.example.com/review' });

it.each([
  [true, {}, [0, 299, 300], 2],
  [false, {}, [0, 29, 30, 59], 2],
  [true, { allowTTL: 10 }, [0, 9, 11, 22], 3],
  [true, { allowTTL: -1 }, [0, 0], 2],
])("caches allowed: %s under %j by the log's time", (allowed, ttls, seconds, wanted) => {
  const calls = [];
  const context = fakeContext(undefined, { call: (call) => calls.push(call) && { body: { status: { allowed } } } });
  const configuration = { imagePolicy: { kubeConfig, ...ttls } };
  for (const second of seconds) {
    const denial = admit(imagePolicyWebhook, fakeRequest({ object: pod(), time: second * SECOND }), context, {
      configuration,
    });
    expect(denial === undefined).toBe(allowed);
  }
  expect(calls).toHaveLength(wanted);
  expect(calls[0]).toMatchObject({
    endpoint: 'ImagePolicyWebhook',
    path: '/review',
    tls: { serverName: 'images.example.com' },
  });
});

it.each([
  [{ allowTTL: 1801 }, 'imagePolicy.allowTTL must be at most 1800.'],
  [{ defaultAlow: true }, 'imagePolicy.defaultAlow is not a known field; did you mean defaultAllow?'],
  [{ kubeConfig: { clusters: [] } }, 'imagePolicy.kubeConfig.clusters must not be empty.'],
  [
    { kubeConfig: { ...kubeConfig, 'current-context': 'x' } },
    'imagePolicy.kubeConfig.current-context names no context in this file.',
  ],
])('refuses the configuration %#', (imagePolicy, message) => {
  expect(() => imagePolicyWebhook.create({ configuration: { imagePolicy } })).toThrow(message);
});
