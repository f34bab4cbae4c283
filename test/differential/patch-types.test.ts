import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { applyDefaults } from '../../kube/defaults.ts';
import { applyPatch } from '../../kube/patch/index.ts';
import { create, patch } from '../support/api-client.ts';
import { API_SERVER, startApiServer } from '../support/api-server.ts';
import { has } from '../support/needs.ts';

const labels = { app: 'web' };
const app = { name: 'app', image: 'app:1' };
const privileged = { securityContext: { privileged: true } };
const inTemplate = (spec) => ({ spec: { template: { spec } } });
const DEPLOYMENT = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web', namespace: 'default', finalizers: ['example.com/a', 'example.com/b'] },
  spec: {
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: {
        containers: [
          { ...app, ...privileged },
          { name: 'proxy', image: 'proxy:1', ...privileged },
        ],
        imagePullSecrets: [{ name: 'registry' }],
        volumes: [{ name: 'host', hostPath: { path: '/' } }],
      },
    },
  },
};

const BODIES = {
  'leaves out a container': inTemplate({ containers: [{ ...app, ...privileged }] }),
  'leaves out a field of one': inTemplate({ containers: [app, DEPLOYMENT.spec.template.spec.containers[1]] }),
  'names another volume': inTemplate({ volumes: [{ name: 'scratch' }] }),
  'has an empty list': inTemplate({ volumes: [] }),
  'leaves out a finalizer': { metadata: { finalizers: ['example.com/b'] } },
};

describe.skipIf(!has(...API_SERVER))('a patch whose type the log does not give', () => {
  let server;
  let old;
  beforeAll(async () => {
    server = await startApiServer();
    old = await server.must(create(DEPLOYMENT));
  }, 60_000);
  afterAll(() => server?.stop());

  const send = (type, body) => server.request(patch(old, type, body, { dryRun: true }));
  const partsOf = ({ metadata, spec }) => ({ finalizers: metadata.finalizers, spec });

  test.each(Object.entries(BODIES))('is told by the response, when it %s', async (_, body) => {
    const results = [(await send('merge', body)).body, (await send('strategic', body)).body];
    expect(partsOf(results[0])).not.toEqual(partsOf(results[1]));
    for (const result of results) {
      expect(partsOf(applyDefaults(applyPatch(old, body, { result })))).toEqual(partsOf(result));
    }
  });

  test('is a merge patch when the server would refuse it as a strategic one', async () => {
    const body = inTemplate({ imagePullSecrets: [{}] });
    expect((await send('strategic', body)).message).toMatch(/does not contain declared merge key/);
    expect(applyPatch(old, body).spec).toEqual((await send('merge', body)).body.spec);
  });
});
