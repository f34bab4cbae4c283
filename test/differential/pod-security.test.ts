import { describe, expect, test } from 'vitest';
import { FAULTS, podWith } from '../admission/pod-security/pods.ts';
import { manifest } from '../admission/support.ts';
import { create, patch } from '../support/api-client.ts';
import { API_SERVER } from '../support/api-server.ts';
import { differential, namespace } from '../support/differential.ts';
import { has } from '../support/needs.ts';

const label = (name) => `pod-security.kubernetes.io/${name}`;
const placed = (object, namespace, name) => ({ ...object, metadata: { ...object.metadata, namespace, name } });

const LABELS = {
  shop: {},
  exempt: {},
  restricted: { [label('enforce')]: 'restricted' },
  pinned: { [label('enforce')]: 'restricted', [label('enforce-version')]: 'v1.18' },
  warned: { [label('enforce')]: 'privileged', [label('warn')]: 'restricted', [label('warn-version')]: 'v1.24' },
};
const configuration = {
  apiVersion: 'pod-security.admission.config.k8s.io/v1',
  kind: 'PodSecurityConfiguration',
  defaults: { enforce: 'baseline' },
  exemptions: { namespaces: ['exempt', 'new'], usernames: ['admin'], runtimeClasses: ['sandbox'] },
};

const faults = [
  ...Object.keys(FAULTS).map((fault) => [fault]),
  ['appArmorAnnotation', 'appArmorField', 'seLinux', 'netAdmin'],
];
const pods = faults.map((list) => (list.includes('procMount') ? podWith(...list, 'userNamespace') : podWith(...list)));
const bad = podWith('hostPID');
const old = placed(bad, 'shop', 'old');
const job = manifest('batch/v1', 'Job', 'job', {
  spec: { template: { spec: { ...bad.spec, restartPolicy: 'Never' } } },
});

describe.skipIf(!has(...API_SERVER))('PodSecurity', () => {
  test('answers and warns as the real server does', { timeout: 180_000 }, async () => {
    const { real, replayed } = await differential({
      setup: [
        ...Object.keys(LABELS).flatMap((name) => namespace(name)),
        manifest('node.k8s.io/v1', 'RuntimeClass', 'sandbox', { handler: 'sandbox' }),
        old,
        ...namespace('tightened'),
        ...[bad, bad, bad, podWith('escalation'), podWith()].map((pod, index) => placed(pod, 'tightened', `n${index}`)),
      ],
      change: {
        manifests: Object.entries(LABELS).map(([name, labels]) => namespace(name, labels)[0]),
        admissionConfiguration: {
          apiVersion: 'apiserver.config.k8s.io/v1',
          kind: 'AdmissionConfiguration',
          plugins: [{ name: 'PodSecurity', configuration }],
        },
      },
      requests: [
        ...Object.keys(LABELS).flatMap((name) =>
          [...pods, job].map((object, index) => create(placed(object, name, `n${index}`))),
        ),
        create(placed(bad, 'shop', 'by-admin'), { user: 'admin' }),
        create(placed({ ...bad, spec: { ...bad.spec, runtimeClassName: 'sandbox' } }, 'shop', 'sandboxed')),
        patch(old, 'merge', { metadata: { labels: { a: 'b' } } }),
        patch(old, 'strategic', { spec: { containers: [{ name: 'app', image: 'app:1' }] } }),
        patch(old, 'strategic', { spec: { containers: [{ name: 'app', image: 'app:2' }] } }),
        patch(
          old,
          'strategic',
          { spec: { ephemeralContainers: [{ name: 'debug', image: 'sh' }] } },
          { subresource: 'ephemeralcontainers' },
        ),
        patch(namespace('tightened')[0], 'merge', { metadata: { labels: LABELS.pinned } }),
        create(namespace('new', LABELS.pinned)[0]),
        create(namespace('misspelt', { [label('enforce')]: 'strict', [label('warn-version')]: '1.30' })[0]),
      ],
    });
    expect(replayed).toEqual(real);
    expect(real.filter(({ verdict }) => verdict === 'deny').length).toBeGreaterThan(40);
  });
});
