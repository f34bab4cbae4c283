import { describe, expect, test } from 'vitest';
import { API_SERVER, startApiServer } from '../support/api-server.ts';
import { namespace } from '../support/differential.ts';
import { has } from '../support/needs.ts';
import { folder, object, specAt } from '../support/recording.ts';

describe.skipIf(!has(...API_SERVER, 'kubectl'))('snapshot', () => {
  test('dumps a real cluster for --state, without the values of Secrets and ConfigMaps', async () => {
    const server = await startApiServer({});
    try {
      const labels = { app: 'web' };
      const spec = {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: specAt('privileged') },
      };
      for (const made of [
        ...namespace('shop'),
        object('apps/v1', 'Deployment', 'web', { spec }),
        object('v1', 'Secret', 'login', { stringData: { password: 'planted-secret' } }),
        object('v1', 'ConfigMap', 'settings', { data: { url: 'planted-setting' } }),
      ]) {
        await server.put(made);
      }
      const dump = folder().output(`snapshot --kubeconfig ${server.kubeconfig}`);
      expect(dump).toMatch(/kind: Secret\nmetadata:\n {2}name: login/);
      expect(dump).not.toMatch(new RegExp(`planted|${btoa('planted-secret')}`));
      const { findings } = folder({ 'state.yaml': dump }).json('analyze --state state.yaml -s baseline');
      expect(findings).toMatchObject([{ namespace: 'shop', workload: 'Deployment/web', status: 'failing' }]);
    } finally {
      await server.stop();
    }
  });
});

test('snapshot says so when there is no kubectl', () => {
  expect(folder().run('snapshot', { env: { PATH: '' } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not on PATH'),
  });
});
