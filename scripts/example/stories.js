import { until } from '../../test/support/processes.ts';
import { app, barePod, cronJob, image, manifest, NON_ROOT, namespace } from './workloads.js';

const ENFORCE = 'pod-security.kubernetes.io/enforce';

/**
 * What happens in each namespace, all at once. `as(user)` gives a kubectl for that user in that namespace.
 * Keep examples/README.md in step.
 */
export const STORIES = {
  async accounts(as) {
    await as('platform-admin').apply(namespace('accounts'));
    await as('team-accounts').deploy(app('profiles'));
  },

  async analytics(as) {
    const quota = manifest('v1', 'ResourceQuota', 'compute', { spec: { hard: { 'requests.cpu': '1', pods: '10' } } });
    const pod = { securityContext: NON_ROOT };
    await as('platform-admin').apply(namespace('analytics'), quota);
    await as('team-data').deploy(app('query', { replicas: 4, pod }));
    await as('team-data').deploy(app('query', { replicas: 4, pod, main: { image: image('query', '1.1') } }));
  },

  async booking(as) {
    await as('platform-admin').apply(namespace('booking', { 'mesh.example/inject': 'enabled' }));
    await as('team-booking').deploy(app('reservations'));
  },

  async identity(as) {
    await as('platform-admin').apply(namespace('identity', { [ENFORCE]: 'restricted' }));
    await as('team-accounts').deploy(app('login'));
  },

  async orders(as) {
    await as('platform-admin').apply(namespace('orders'));
    await as('team-orders').deploy(app('orders-api', { pod: { securityContext: {} } }));
    await as('team-orders').deploy(app('orders-api'));
  },

  async payments(as) {
    const capture = barePod('packet-capture', { hostNetwork: true }, { securityContext: { privileged: true } });
    const oncall = as('on-call');
    await as('platform-admin').apply(namespace('payments', { [ENFORCE]: 'restricted' }));
    await as('team-payments').deploy(app('gateway'));
    await oncall.apply(capture).catch((error) => {
      if (!error.stderr.includes('violates PodSecurity')) throw error;
    });
    await oncall.run('label', 'namespace', 'payments', `${ENFORCE}=privileged`, '--overwrite', '--as=break-glass');
    await until('the label to be in force', () => oncall.apply(capture).catch(() => false));
    await oncall.run('wait', 'pod/packet-capture', '--for=condition=Ready');
    await oncall.run('delete', 'pod/packet-capture');
    await oncall.run('label', 'namespace', 'payments', `${ENFORCE}=restricted`, '--overwrite', '--as=break-glass');
  },

  async reports(as) {
    const pod = { volumes: [{ name: 'archive', hostPath: { path: '/mnt/archive' } }] };
    const main = { volumeMounts: [{ name: 'archive', mountPath: '/archive' }] };
    const team = as('team-data');
    await as('platform-admin').apply(namespace('reports'));
    await team.apply(cronJob('export', { pod, main }));
    await team.run('wait', 'cronjob/export', '--for=jsonpath={.status.lastSuccessfulTime}', '--timeout=90s');
    await team.run('patch', 'cronjob/export', '-p', '{"spec":{"schedule":"0 2 * * *"}}');
    await until('its pods to go', async () => (await team.run('get', 'pods', '-o', 'name')).stdout === '');
  },

  async search(as) {
    await as('platform-admin').apply(namespace('search'));
    await as('team-search').deploy(app('indexer', { replicas: 1 }));
    const [pod] = (await as('on-call').run('get', 'pods', '-o', 'name')).stdout.split('\n');
    await as('on-call').run('debug', pod, `--image=${image('toolbox', '3')}`, '--profile=netadmin');
  },

  async shop(as) {
    const web = (tag) => app('web', { replicas: 3, main: { image: image('web', tag), securityContext: undefined } });
    await as('platform-admin').apply(namespace('shop'));
    await as('team-shop').deploy(app('cart'));
    await as('ci:deployer').deploy(web('2.3'));
    await as('ci:deployer').deploy(web('2.4'));
  },
};
