import { describe, expect, test } from 'vitest';
import { readChunk } from '../../ingest/read-chunk.ts';
import { messageChunk } from '../../ingest/sources.ts';
import { gateFailure } from '../../reports/gate.ts';
import { buildReport } from '../../reports/report.ts';
import { CONTROLLER, object, ownedBy, pod, Recording, specAt, workload } from '../support/recording.ts';
import { analyzed, app, byName, home, PSS } from './support.ts';

const podIn = (namespace, name, level, metadata = {}) => pod(name, specAt(level), { namespace, ...metadata });
const statesUnder = (scenario, { namespaces }) => byName(namespaces, (it) => it.scenarios[scenario].state);
const spotsOf = ({ coverage }) => coverage.blindSpots.map(({ kind }) => kind);

/** A namespace in each state. */
function mixedCluster() {
  const log = new Recording();
  const oneOff = podIn('one-off', 'debug', 'privileged');
  log.create(oneOff, { user: 'dave' });
  log.delete(oneOff);
  log.create(podIn('blind', 'unseen', 'restricted'), { level: 'Metadata' });
  log.create(podIn('clean', 'trial', 'privileged'), { query: '?dryRun=All' });
  const state = [
    ...['clean', 'plain', 'root'].flatMap((name) => home(name, { team: 'shop' })),
    ...['one-off', 'blind'].flatMap((name) => home(name)),
    ...home('strict', { [`${PSS}enforce`]: 'restricted', team: 'bank' }),
    app('clean/web', 'restricted'),
    app('plain/web', 'baseline'),
    app('root/web', 'privileged'),
    app('strict/stuck', 'baseline'),
  ];
  return { log, state };
}

describe('namespaces', () => {
  test('each gets a state under each scenario, and its strictest safe level', () => {
    const { report } = analyzed(mixedCluster());
    expect(
      byName(report.namespaces, (it) => [it.scenarios.baseline.state, it.scenarios.restricted.state, it.safeLevel]),
    ).toEqual({
      blind: ['unknown', 'unknown', 'unknown'],
      clean: ['ready', 'ready', 'restricted'],
      'one-off': ['one-offs', 'one-offs', 'privileged'],
      plain: ['ready', 'blocked', 'baseline'],
      root: ['blocked', 'blocked', 'privileged'],
      strict: ['enforcing', 'enforcing', 'baseline'],
    });
    expect(report.scenarios[1].states).toMatchObject({ blocked: 2, 'one-offs': 1, unknown: 1, ready: 1, enforcing: 1 });
    expect(report.findings.filter((it) => it.brokenToday).map((it) => it.workload)).toEqual(['Deployment/stuck']);
  });

  test('refused dry runs are called that, beside a namespace that is ready', () => {
    const text = analyzed(mixedCluster()).output('report --db a.db -n clean -s baseline');
    expect(text).toContain('baseline: 1 dry run newly refused\n  1 ready  clean\n');
  });

  test('a level that was not tried is not claimed, and a stricter trial answers for a laxer level', () => {
    const { ask } = analyzed(mixedCluster());
    const levels = (scenario) =>
      byName(ask(`report -s ${scenario} -n clean,plain,root`).namespaces, (it) => it.safeLevel);
    expect(levels('baseline')).toEqual({ clean: 'baseline', plain: 'baseline', root: 'privileged' });
    expect(levels('restricted')).toEqual({ clean: 'restricted', plain: 'baseline', root: 'privileged' });
  });

  test('a scenario that brings an exemption makes a namespace ready under it, but no level safe', () => {
    const head = { apiVersion: 'kube-whatif/v1', kind: 'Scenario', spec: { podSecurity: { enforce: 'restricted' } } };
    const configuration = { kind: 'PodSecurityConfiguration', exemptions: { namespaces: ['root'] } };
    const exempt = {
      apiVersion: 'apiserver.config.k8s.io/v1',
      kind: 'AdmissionConfiguration',
      plugins: [{ name: 'PodSecurity', configuration }],
    };
    const { report, output } = analyzed({
      ...mixedCluster(),
      args: '-s exempt.yaml',
      files: { 'exempt.yaml': [head, exempt] },
    });
    expect(report.namespaces.find(({ name }) => name === 'root')).toMatchObject({
      safeLevel: 'unknown',
      scenarios: { exempt: { state: 'ready' } },
    });
    expect(output('report --db a.db')).toMatch(/ready under this scenario +clean, root/);
  });

  test("the server's default level counts as enforced", () => {
    const configuration = { kind: 'PodSecurityConfiguration', defaults: { enforce: 'baseline' } };
    const file = {
      apiVersion: 'apiserver.config.k8s.io/v1',
      kind: 'AdmissionConfiguration',
      plugins: [{ name: 'PodSecurity', configuration }],
    };
    const { report } = analyzed({
      state: home('shop'),
      args: '--admission-control-config-file c.yaml',
      files: { 'c.yaml': file },
    });
    expect(report.namespaces).toMatchObject([{ enforce: 'baseline', scenarios: { baseline: { state: 'enforcing' } } }]);
  });

  test('they are grouped by a label', () => {
    const { grouping } = analyzed(mixedCluster()).ask('report --group-by team');
    expect(grouping.groups.map(({ name, scenarios }) => [name, scenarios.restricted.blocked])).toEqual([
      ['bank', 0],
      ['shop', 2],
      ['', 0],
    ]);
  });
});

test('what is misspelt or out of range is an error, not an empty answer', () => {
  const { run } = analyzed(mixedCluster());
  for (const [args, message] of [
    ['report -n claen', 'unknown namespace "claen"; did you mean "clean"?'],
    ['verdicts -n claen', 'unknown namespace "claen"; did you mean "clean"?'],
    ['plan --cluster defualt', 'unknown cluster "defualt"; did you mean "default"?'],
    ['report --group-by tema', 'unknown namespace label "tema"; did you mean "team"?'],
    ['fix -s strict', 'this database has no scenario "strict"; it has baseline, restricted, and "replay" adds one'],
    [
      'report --since 2026-04-01',
      'no event lies in that time range; the log runs from 2026-03-02 10:00:00 to 2026-03-02 10:00:06 UTC',
    ],
  ]) {
    expect(run(`${args} --db a.db`)).toMatchObject({ status: 2, stdout: '', stderr: `kube-whatif: ${message}\n` });
  }
});

test('--fail-on counts what the change would break, and with "unknown" missing evidence too', () => {
  const { run } = analyzed(mixedCluster());
  const exits = (name) =>
    ['deny', 'unknown'].map((gate) => run(`report --db a.db -n ${name} --fail-on ${gate}`).status);
  expect(['clean', 'strict', 'blind', 'one-off', 'root'].map(exits)).toEqual([
    [0, 0],
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 1],
  ]);
  expect(run('report --db a.db -n root --fail-on deny -o jsonl')).toMatchObject({
    status: 1,
    stderr: 'kube-whatif: --fail-on deny: 2 open findings\n',
  });
});

test('a time range recounts requests, drops the one-offs outside it, and keeps what fails now', () => {
  const log = new Recording();
  const [web, early] = [app('shop/web', 'privileged', { kind: 'DaemonSet' }), podIn('shop', 'early', 'privileged')];
  log.create(early);
  log.delete(early);
  const ids = ['a', 'b', 'c'].map((name) =>
    log.create(podIn('shop', name, 'privileged', ownedBy(web)), { user: CONTROLLER }),
  );
  log.create(podIn('shop', 'dry', 'privileged', ownedBy(web)), { query: '?dryRun=All' });
  const { ask } = analyzed({ log, state: [...home('shop'), web, app('shop/idle', 'privileged')], args: '-s baseline' });
  const counts = (report) => byName(report.findings, ({ requests }) => requests);
  expect(counts(ask('report'))).toEqual({ 'DaemonSet/web': 3, 'Deployment/idle': 0, 'Pod/early': 1 });
  const late = ask('report --since 2026-03-02T10:00:05Z');
  expect(counts(late)).toEqual({ 'DaemonSet/web': 2, 'Deployment/idle': 0 });
  expect(late.findings[0]).toMatchObject({ firstSeen: '2026-03-02T10:00:06.000000Z', example: ids[2], pods: 2 });
  expect(late.scenarios).toMatchObject([{ denied: 3, newlyDenied: 3 }]);
  expect(ask('report --since 2026-03-02').findings).toEqual(ask('report').findings);
});

test('a real refusal that has ended is not laid at the door of the change', () => {
  const log = new Recording();
  const agent = app('shop/agent', 'privileged', { kind: 'DaemonSet' });
  const made = (name) => podIn('shop', name, 'privileged', ownedBy(agent));
  log.refuse(made('a'), 'error looking up service account shop/default: serviceaccount "default" not found');
  log.create(made('b'));
  const { report } = analyzed({ log, state: [...home('shop'), agent], args: '-s baseline' });
  expect(report.findings.map(({ plugin, status, brokenToday }) => [plugin, status, brokenToday])).toEqual([
    ['PodSecurity', 'failing', undefined],
    ['ServiceAccount', 'fixed', true],
  ]);
});

test('a quota leaves a workload short of pods, not of retries, until it is scaled down', () => {
  const log = new Recording();
  const set = (replicas) => workload('ReplicaSet', 'web', specAt('restricted'), {}, replicas);
  const made = (n) => podIn('shop', `web-${n}`, 'restricted', { generateName: 'web-', ...ownedBy(set(0)) });
  const exceeded = 'exceeded quota: q, requested: pods=1, used: pods=2, limited: pods=2';
  log.create(set(4));
  log.create(made(0));
  log.refuse(made(1), exceeded);
  // It was on its way when the refusal before it completed.
  log.create(made(2));
  log.events[3].requestReceivedTimestamp = log.events[1].stageTimestamp;
  for (const n of [3, 4, 5]) log.refuse(made(n), exceeded);
  const findings = () => analyzed({ log, args: '-s baseline' }).report.findings;
  expect(findings()).toMatchObject([
    { status: 'failing', brokenToday: true, requests: 4, shortfall: { pods: 2, seconds: 8 } },
  ]);
  log.update(set(2));
  log.create(object('v1', 'ConfigMap', 'later'));
  expect(findings()).toMatchObject([{ status: 'fixed', pods: 2, shortfall: { pods: 2, seconds: 10 } }]);
});

describe('coverage', () => {
  test('a missing dump is said first, then what could not be judged, read or seen', () => {
    const log = new Recording();
    log.create(podIn('shop', 'a', 'restricted'), { level: 'Metadata' });
    log.create(podIn('shop', 'b', 'restricted'));
    log.events[1].stageTimestamp = '2026-03-02T12:00:30.000000Z';
    const { report, output } = analyzed({
      log: `${log}{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":\nsome other log line\n`,
    });
    expect([...new Set(spotsOf(report))]).toEqual(['no-state', 'unknown', 'unreadable', 'gap']);
    expect(report.coverage.unreadable.map(({ mayHideWrites }) => mayHideWrites).sort()).toEqual([false, true]);
    expect(report.coverage.clusters).toMatchObject([
      {
        version: 'v1.34',
        versionSource: 'flag',
        gaps: [{ from: '2026-03-02T10:01:00.000000Z', to: '2026-03-02T12:00:00.000000Z' }],
      },
    ]);
    expect(output('report --db a.db')).toMatch(/^! No --state/);
  });

  test('a dump without workloads is no state, and a dump alone is no log', () => {
    expect(spotsOf(analyzed({ state: home('shop') }).report)).toEqual(['no-state', 'no-log']);
  });

  test('a scenario that has not been replayed never reads as clear', () => {
    const store = analyzed({ state: [...home('shop'), app('shop/web', 'restricted')] }).store('update');
    store.putScenario({ ...store.inputs.scenarios()[1], name: 'fresh' });
    const report = buildReport(store, { scenarios: ['fresh'] });
    expect(report).toMatchObject({
      scenarios: [{ replay: 'unfinished' }],
      namespaces: [{ safeLevel: 'unknown', scenarios: { fresh: { state: 'unknown' } } }],
    });
    expect(gateFailure(report, 'deny')).toMatch(/^The replay of fresh has not finished/);
  });

  test.each(['09:00:00', '11:00:00'])('a write of %s that replay has not reached holds back its namespace', (time) => {
    const log = new Recording();
    log.create(podIn('a', 'first', 'restricted'));
    const store = analyzed({ log, state: [...home('a'), ...home('b'), app('b/web', 'restricted')] }).store('update');
    expect(statesUnder('restricted', buildReport(store, {}))).toEqual({ a: 'ready', b: 'ready' });
    log.create(podIn('b', 'unjudged', 'privileged'));
    const value = Buffer.from(JSON.stringify({ ...log.events[1], stageTimestamp: `2026-03-02T${time}.000000Z` }));
    store.history.append(readChunk(messageChunk([{ value, place: 'test' }]), { cluster: 'default', keep: 'history' }));
    const report = buildReport(store, {});
    expect(statesUnder('restricted', report)).toEqual({ a: 'ready', b: 'unknown' });
    expect(gateFailure(report, 'deny')).toMatch(/^The replay of baseline, restricted is behind the history/);
  });
});

describe('policies', () => {
  const API = 'admissionregistration.k8s.io/v1';
  const policy = (name, resource) =>
    object(API, 'ValidatingAdmissionPolicy', name, {
      spec: {
        matchConstraints: {
          resourceRules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: [resource] }],
        },
        validations: [{ expression: 'has(object.metadata.labels)' }],
      },
    });
  const under = (...documents) => {
    const log = new Recording();
    log.create(podIn('shop', 'bare', 'restricted'));
    const state = [...home('shop'), app('shop/web', 'restricted')];
    return analyzed({ log, state, args: '-s p.yaml', files: { 'p.yaml': documents } });
  };

  test('one that matched nothing is untested, and makes no namespace ready', () => {
    const { report, run } = under(policy('idle', 'services'));
    expect(report.untested).toEqual([{ scenario: 'p', kind: 'ValidatingAdmissionPolicy', name: 'idle', unknown: 0 }]);
    expect(statesUnder('p', report)).toEqual({ shop: 'unknown' });
    expect(report.coverage.assumptions).toContain(
      'ValidatingAdmissionPolicy idle came without a binding, so it is bound to everything.',
    );
    expect(run('report --db a.db --fail-on unknown').status).toBe(1);
  });

  test('Warn and Audit results are apart from denials, and name the policy and the expression', () => {
    const spec = { policyName: 'labelled', validationActions: ['Warn', 'Audit'] };
    const { report } = under(
      policy('labelled', 'pods'),
      object(API, 'ValidatingAdmissionPolicyBinding', 'b', { spec }),
    );
    expect([report.findings, report.untested, statesUnder('p', report)]).toEqual([[], [], { shop: 'ready' }]);
    expect(report.advisories.filter(({ workload }) => workload === 'Pod/bare')).toMatchObject(
      ['warn', 'audit'].map((action) => ({
        action,
        causes: [{ rule: 'labelled', expression: 'has(object.metadata.labels)' }],
      })),
    );
  });
});

test('fidelity lists where the model and the server differ', () => {
  const log = new Recording();
  log.create(podIn('shop', 'fine', 'restricted'));
  const id = log.create(pod('lucky', { ...specAt('restricted'), priorityClassName: 'absent' }));
  const { fidelity } = analyzed({ log, state: home('shop'), args: '-s as-is' }).report;
  expect(fidelity).toMatchObject({
    ...{ compared: 2, agreed: 1, disagreed: 1, races: 0 },
    disagreements: [{ id, namespace: 'shop', plugin: 'Priority', actual: 'allow', verdict: 'deny' }],
  });
});
