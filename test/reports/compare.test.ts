import { expect, test } from 'vitest';
import { compare } from '../../reports/compare/index.ts';
import { cli } from '../support/serve.ts';
import { micros, namespace, pod, Story } from '../support/story.ts';

const [OLD, NEW] = ['restricted:v1.31', 'restricted:v1.34'];
const probing = { container: { livenessProbe: { httpGet: { host: 'db.example', port: 80 } } } };
const sysctl = { spec: { securityContext: { sysctls: [{ name: 'net.ipv4.tcp_rmem', value: '1 2 3' }] } } };

function upgrade() {
  const template = { metadata: {}, spec: pod('a/x', 'hardened', probing).spec };
  const idle = {
    kind: 'Deployment',
    apiVersion: 'apps/v1',
    metadata: { name: 'idle', namespace: 'a' },
    spec: { replicas: 0, template },
  };
  return new Story()
    .create(0, namespace('a'))
    .create(1, pod('a/probe', 'hardened', probing))
    .remove(2, pod('a/probe'))
    .create(3, pod('a/probe', 'hardened', probing))
    .remove(4, pod('a/probe'))
    .create(5, pod('a/tuned', 'hardened', sysctl))
    .create(6, pod('a/fine'))
    .create(7, pod('a/bad', 'privileged'))
    .create(8, idle);
}

const brief = ({ items }) => items.map((it) => [it.workload, it.requests, it.nextPod, ...it.reasons]);

test('lists what an upgrade refuses and what it lets in, workloads with no pod included', () => {
  const { store } = upgrade().analyzed(`-s ${OLD} -s ${NEW}`);
  const forth = compare(store, OLD, NEW);
  expect(brief(forth.newlyDenied)).toEqual([
    ['Deployment/idle', 0, true, 'probe or lifecycle host'],
    ['Pod/probe', 2, false, 'probe or lifecycle host'],
  ]);
  expect(brief(forth.newlyAllowed)).toEqual([['Pod/tuned', 1, true, 'forbidden sysctls']]);
  expect(forth.newlyDenied.items[1].examples).toMatchObject([{ id: 'id-3', a: 'allow', b: 'deny' }, { id: 'id-1' }]);
  expect(forth.undecided).toEqual({ requests: 0, workloads: 0, items: [] });

  const back = compare(store, NEW, OLD);
  expect([brief(back.newlyAllowed), brief(back.newlyDenied)]).toEqual([
    brief(forth.newlyDenied),
    brief(forth.newlyAllowed),
  ]);
  expect(compare(store, OLD, NEW, { since: micros(2) }).newlyDenied.requests).toBe(1);
  expect(compare(store, OLD, NEW, {}, { limit: 1, offset: 1 }).newlyDenied).toMatchObject({
    workloads: 2,
    items: [{ workload: 'Pod/probe' }],
  });
});

test('missing evidence is no agreement', () => {
  const story = new Story().create(0, namespace('a')).create(1, pod('a/p'), { level: 'Metadata' });
  const { store } = story.analyzed('-s privileged -s baseline -s restricted');
  expect(compare(store, 'privileged', 'baseline').undecided.items).toMatchObject([
    { examples: [{ a: 'allow', b: 'unknown' }] },
  ]);
  expect(compare(store, 'baseline', 'restricted').caveats).toContainEqual(
    expect.stringMatching(/^baseline could not judge 1 request/),
  );
});

test('says how to add a scenario that the database lacks, and that works', async () => {
  const { db } = upgrade().analyzed(`-s ${OLD}`);
  const command = ['compare', OLD, NEW, '--db', db];
  expect(await cli(command)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`replay --db FILE --scenario ${NEW}`),
  });
  await cli(['replay', '--db', db, '--scenario', NEW]);
  expect((await cli(command)).stdout).toContain(`Denied by ${NEW} only: 2 requests, 2 workloads`);
});

test('a standard newer than the server is not passed off as no difference', () => {
  const { store } = upgrade().analyzed(`-s ${NEW} -s restricted:v1.35`);
  expect(compare(store, NEW, 'restricted:v1.35').caveats).toContain(
    'restricted:v1.35 was judged as v1.34, the version of cluster default. To see the upgrade, replay a copy of the database with --kubernetes-version 1.35.',
  );
});
