import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  CONTROLLER,
  cpu,
  dumped,
  folder,
  namespace,
  ownedBy,
  pod,
  quota,
  Recording,
  specAt,
  workload,
} from '../support/recording.ts';

const set = workload('ReplicaSet', 'web', cpu('500m'), {}, 3);
const replica = (suffix) => pod(`web-${suffix}`, cpu('500m'), { generateName: 'web-', ...ownedBy(set) });

/** Three pods are wanted, a quota admits one, and the controller tries five times for the other two. */
function database(state = dumped(namespace('shop'), quota('old', { pods: '1' })), more = () => {}) {
  const log = new Recording();
  log.create(set, { user: 'erin' });
  log.create(replica('bbbbb'), { user: CONTROLLER });
  for (const letter of 'cdfgh') {
    log.refuse(replica(letter.repeat(5)), 'exceeded quota: old, requested: pods=1, used: pods=1, limited: pods=1', {
      user: CONTROLLER,
    });
  }
  more(log);
  const place = folder({ log, ...(state && { state }) });
  place.output(`analyze log ${state ? '--state state ' : ''}--db h.db`);
  return place;
}

test('sizes for the pods that were wanted, not those admitted or retried, and verifies it', () => {
  expect(database().json('quota --db h.db --headroom 10').namespaces).toMatchObject([
    {
      name: 'shop',
      replaces: ['old'],
      verification: { refused: 0, unknown: 0 },
      entries: [
        {
          name: 'pods',
          peak: '3',
          limit: '4',
          rollout: 'ReplicaSet/web',
          author: 'erin',
          time: '2026-03-02T10:00:06.000000Z',
        },
        { name: 'requests.cpu', peak: '1500m', limit: '1650m' },
      ],
    },
  ]);
});

test('its manifest is a scenario, and one millicore less than the peak refuses', () => {
  const place = database(dumped(namespace('shop')));
  const manifest = place.output('quota --db h.db --headroom 0 -o yaml');
  const removal =
    'apiVersion: kube-whatif/v1\nkind: Scenario\nspec: {remove: [{kind: ResourceQuota, namespace: shop, name: old}]}\n';
  const denials = (text) => {
    writeFileSync(join(place.cwd, 'sized.yaml'), removal + text);
    return place.lines('replay --db h.db -s sized.yaml').filter(({ verdict }) => verdict === 'deny').length;
  };
  expect(denials(manifest)).toBe(0);
  expect(denials(manifest.replace('1500m', '1499m'))).toBeGreaterThan(0);
});

test('proposes no limit that would refuse a container for not setting it', () => {
  const { namespaces } = database(undefined, (log) => log.create(pod('bare', specAt('restricted')))).json(
    'quota --db h.db',
  );
  expect(namespaces[0].entries[1]).toMatchObject({ name: 'requests.cpu', unsetBy: ['Pod/bare'] });
  expect(namespaces[0].manifest).not.toContain('cpu');
});

test('does not call a quota verified without a dump', () => {
  expect(database(null).output('quota --db h.db')).toContain('may be too small');
});

test('a finding says how many pods were short and for how long', () => {
  const { findings } = database().json('report --db h.db -s restricted');
  expect(findings).toMatchObject([{ plugin: 'ResourceQuota', requests: 5, shortfall: { pods: 2, seconds: 8 } }]);
});
