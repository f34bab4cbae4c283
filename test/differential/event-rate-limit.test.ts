import { expect, test } from 'vitest';
import { grant, manifest, rule } from '../admission/support.ts';
import { create } from '../support/api-client.ts';
import { API_SERVER } from '../support/api-server.ts';
import { differential, namespace } from '../support/differential.ts';
import { has } from '../support/needs.ts';

const limits = Object.entries({ Server: 9, Namespace: 4, User: 5, SourceAndObject: 2 }).map(([type, burst]) => ({
  type,
  qps: 1,
  burst,
}));
const admissionConfiguration = {
  apiVersion: 'apiserver.config.k8s.io/v1',
  kind: 'AdmissionConfiguration',
  plugins: [
    {
      name: 'EventRateLimit',
      configuration: { apiVersion: 'eventratelimit.admission.k8s.io/v1alpha1', kind: 'Configuration', limits },
    },
  ],
};

/** Who writes, where, and about which pod. */
const STORY =
  'alice a x, alice a x, alice a x, alice a y, alice a z, alice b x, bob b y, bob b z, bob c x, bob c y, alice a x';
const event = (line, index, rest) => {
  const [user, namespace, name] = line.split(' ');
  const involvedObject = { apiVersion: 'v1', kind: 'Pod', namespace, name, uid: 'uid' };
  const fields = { metadata: { namespace }, involvedObject, source: { component: 'kubelet', host: 'one' } };
  return create(manifest('v1', 'Event', `event-${index}`, fields), { user, ...rest });
};

// No limit refills slower than once a second, so a server that stalls for that long answers differently: try again.
test.skipIf(!has(...API_SERVER))(
  'EventRateLimit refuses the events that the real server does',
  { retry: 2, timeout: 120_000 },
  async () => {
    const { real, replayed } = await differential({
      setup: [
        ...['a', 'b', 'c'].flatMap((name) => namespace(name)),
        ...grant('events', 'bob', [rule('create', '', 'events')]),
      ],
      change: { enableAdmissionPlugins: ['EventRateLimit'], admissionConfiguration },
      requests: [
        event('alice a x', 'dry', { dryRun: true }),
        ...STORY.split(', ').map((line, index) => event(line, index)),
      ],
    });
    expect(replayed).toEqual(real);
    for (const { type } of limits) expect(real.at(-1).message).toContain(`limit reached on type ${type} `);
  },
);
