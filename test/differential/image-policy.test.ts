import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { create, patch } from '../support/api-client.ts';
import { API_SERVER, kubeconfigFor } from '../support/api-server.ts';
import { differential, namespace } from '../support/differential.ts';
import { podIn } from '../support/extensions.ts';
import { has } from '../support/needs.ts';
import { certificate, startWebhookServer } from '../support/webhook-server.ts';

function review(body, response) {
  const images = body.spec.containers.map(({ image }) => image);
  if (images.includes('crash')) return void response.writeHead(404).end();
  const allowed = body.spec.annotations !== undefined || images.every((image) => image.startsWith('app'));
  return { ...body, status: { allowed, reason: images.includes('mute') ? '' : `${images} in ${body.spec.namespace}` } };
}

const running = (name, image, spec = {}, annotations = { other: 'x' }) =>
  create(podIn('shop', name, { containers: [{ name: 'app', image }], ...spec }, { annotations }));

describe.skipIf(!has(...API_SERVER, 'openssl'))('ImagePolicyWebhook against a real API server', () => {
  it.each([false, true])(
    'agrees, and asks the same questions, with defaultAllow: %s',
    { timeout: 240_000 },
    async (defaultAllow) => {
      const client = certificate();
      const backend = await startWebhookServer(
        { '/images': review },
        { ...certificate(), requestCert: true, ca: client.cert },
      );
      const folder = mkdtempSync(join(tmpdir(), 'image-policy-'));
      onTestFinished(() => {
        backend.stop();
        rmSync(folder, { recursive: true });
      });
      const cluster = { server: `${backend.url}/images`, 'certificate-authority': 'ca.pem' };
      const user = { 'client-certificate': 'client.pem', 'client-key-data': btoa(client.key), token: 'let-me-in' };
      const files = {
        'ca.pem': backend.cert,
        'client.pem': client.cert,
        kubeconfig: JSON.stringify(kubeconfigFor(cluster, user)),
      };
      for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
      const imagePolicy = {
        kubeConfigFile: join(folder, 'kubeconfig'),
        allowTTL: 600,
        denyTTL: -1,
        retryBackoff: 1,
        defaultAllow,
      };
      const old = podIn('shop', 'first');

      const { real, replayed } = await differential({
        setup: namespace('shop'),
        change: {
          enableAdmissionPlugins: ['ImagePolicyWebhook'],
          admissionConfiguration: {
            apiVersion: 'apiserver.config.k8s.io/v1',
            kind: 'AdmissionConfiguration',
            plugins: [{ name: 'ImagePolicyWebhook', configuration: { imagePolicy } }],
          },
        },
        args: ['--webhook', `ImagePolicyWebhook=${backend.url}`],
        requests: [
          running('first', 'app:1'),
          running('cached', 'app:1'),
          running('foreign', 'other'),
          running('not-cached', 'other'),
          running('init', 'app:1', { initContainers: [{ name: 'init', image: 'other' }] }),
          running('no-reason', 'mute'),
          running('excused', 'other', {}, { 'a.image-policy.k8s.io/ticket': '1' }),
          running('failing', 'crash'),
          patch(old, 'strategic', { spec: { containers: [{ name: 'app', image: 'other:2' }] } }, { dryRun: true }),
          patch(
            old,
            'strategic',
            { spec: { ephemeralContainers: [{ name: 'debug', image: 'shell' }] } },
            { subresource: 'ephemeralcontainers' },
          ),
        ],
      });
      expect(replayed).toEqual(real);
      expect(real.filter(({ verdict }) => verdict === 'deny')).toHaveLength(defaultAllow ? 6 : 7);
      const asked = backend.received.map(({ body, headers }) => [headers.authorization, body.kind, body.spec]);
      // Nine questions from the server, then ours. Later ones ask whether each refused pod would still fail.
      expect(asked.slice(9, 18)).toEqual(asked.slice(0, 9));
    },
  );
});
