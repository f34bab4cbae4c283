import { statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { dumped, folder, namespace, pod, quota, Recording, specAt } from '../support/recording.ts';

const log = new Recording();
for (const level of ['restricted', 'baseline', 'privileged']) log.create(pod(level, specAt(level)));
const [first, ...rest] = log.toString().split(/(?<=\n)/);
const summary = (lines) => lines.map(({ scenario, name, verdict }) => `${scenario} ${name} ${verdict}`);

test('a verdict has the documented fields', () => {
  expect(folder({ log }).lines('analyze log -s baseline').at(-1)).toEqual({
    id: 'request-2',
    time: '2026-03-02T10:00:04.000000Z',
    cluster: 'default',
    scenario: 'baseline',
    user: 'alice',
    operation: 'CREATE',
    resource: 'pods',
    namespace: 'shop',
    name: 'privileged',
    workload: 'Pod/privileged',
    actual: 'allow',
    verdict: 'deny',
    plugin: 'PodSecurity',
    code: 403,
    message:
      'pods "privileged" is forbidden: violates PodSecurity "baseline:latest": privileged (container "app" must not set securityContext.privileged=true)',
    warnings: [],
  });
});

test('a file, a gzip and the standard input give the same verdicts', () => {
  const place = folder({ log, 'log.gz': gzipSync(`${log}`) });
  const expected = place.output('analyze log -o jsonl');
  expect(expected.trim().split('\n')).toHaveLength(6);
  expect(place.output('analyze log.gz -o jsonl')).toBe(expected);
  expect(place.run('analyze - -o jsonl', { input: `${log}` }).stdout).toBe(expected);
});

test('a broken line is told with its place, and the rest is judged', () => {
  const { status, stdout, stderr } = folder({ log: [first, '{"kind":"Event",oops\n', ...rest].join('') }).run(
    'analyze log -o jsonl',
  );
  expect([status, stdout.trim().split('\n').length]).toEqual([0, 6]);
  expect(stderr).toMatch(new RegExp(`1 skipped: .*log, byte ${first.length}`));
});

test.each([
  ['analyze', 'give an audit log'],
  ['analyze missing.log', 'missing.log'],
  ['analyze empty', 'it is empty'],
  ['analyze words', 'no Kubernetes audit event'],
  ['analyze log -s restriced', 'did you mean "restricted"'],
  ['analyze log -s restricted:1.34', 'such as v1.34'],
  ['analyze log -s missing.yaml', 'missing.yaml does not exist'],
  ['analyze log --state words', 'expected a Kubernetes object'],
  ['analyze log --state empty', 'holds no Kubernetes object'],
  ['analyze log --cluster defalt', 'did you mean "default"'],
  ['analyze log --cluster prod --state state', 'unknown cluster "prod"'],
  ['analyze log --enable-admission-plugins AlwaysDenny', 'did you mean "AlwaysDeny"'],
  ['analyze log --since yesterday', 'Give a time'],
  ['analyze log --since 2026-02-30', 'Give a time'],
  ['analyze log --since 99999999999d', 'Give a time'],
  ['analyze log --fail-on deny -n ', 'Give the name of a namespace'],
  ['verdicts --db missing.db --workload web', 'Give its kind too'],
  ['publish log --topic audit', 'publish needs --brokers'],
  ['analyze log --db words', 'words'],
  ['report --db missing.db', 'does not exist'],
  ['replay --db missing.db', 'does not exist'],
])('"%s" exits with 2 and one sentence', (args, cause) => {
  const { status, stdout, stderr } = folder({
    log,
    state: dumped(namespace('shop')),
    empty: '',
    words: 'just some words, and enough of them',
  }).run(args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(cause)]);
});

describe('a database', () => {
  test('adds to its history, in any order and with repeats, and only its owner can read it', () => {
    const place = folder({ log, early: first, late: rest.join('') });
    for (const file of ['late', 'early', 'log']) place.output(`analyze ${file} --db h.db`);
    expect(place.lines('verdicts --db h.db')).toEqual(place.lines('analyze log'));
    expect(place.json('report --db h.db').findings).toEqual(place.json('analyze log').findings);
    expect(statSync(join(place.cwd, 'h.db')).mode & 0o777).toBe(0o600);
  });

  test('replays a new scenario, and a changed one, without the log', () => {
    const place = folder({
      log,
      'state.json': dumped(namespace('shop')),
      'a/q.yaml': quota('q', { pods: 1 }),
      'b/q.yaml': quota('q', { pods: 2 }),
    });
    place.output('analyze log --db h.db -s baseline');
    expect(summary(place.lines('replay --db h.db -s a/q.yaml'))).toEqual([
      'q restricted unknown',
      'q baseline deny',
      'q privileged deny',
    ]);
    place.output('replay --db h.db -s b/q.yaml --state state.json');
    expect(summary(place.lines('verdicts --db h.db --verdict deny'))).toEqual([
      'baseline privileged deny',
      'q privileged deny',
    ]);
    expect(summary(place.lines('verdicts --db h.db -s q --verdict allow --since 2026-03-02T10:00:01Z'))).toEqual([
      'q baseline allow',
    ]);
  });

  test('keeps what it knows of the real cluster through a new scenario, and adds to it with more log', () => {
    const place = folder({ log, early: first, late: rest.join('') });
    const known = (db) => place.output(`history --db ${db} -o json`) + place.output(`quota --db ${db} -o json`);
    place.output('analyze log --db whole.db');
    place.output('analyze early --db h.db');
    const early = known('h.db');
    place.output('replay --db h.db -s baseline:v1.30');
    expect(known('h.db')).toBe(early);
    place.output('analyze late --db h.db');
    expect(known('h.db')).not.toBe(early);
    expect(known('h.db')).toBe(known('whole.db'));
  });

  test.each([
    ['PRAGMA user_version = 999', 'written by a newer kube-whatif'],
    ['PRAGMA application_id = 7', 'is not a kube-whatif database'],
  ])('is refused after %s', (pragma, cause) => {
    const place = folder({ log });
    place.output('analyze log --db h.db');
    new Sqlite(join(place.cwd, 'h.db')).exec(pragma).close();
    for (const args of ['report --db h.db', 'analyze log --db h.db'])
      expect(place.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});
