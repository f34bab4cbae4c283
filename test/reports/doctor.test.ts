import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { parseManifests } from '../../kube/manifests.ts';
import { parseDocuments, toYaml } from '../../kube/yaml.ts';
import { AuditPolicy } from '../../reports/doctor/audit-policy.ts';
import { diagnosePolicy } from '../../reports/doctor/policy.ts';
import { diagnosisText } from '../../reports/doctor/text.ts';
import { event, events, jsonLines, recommendedPolicy, saved } from '../ingest/support.ts';

const doctor = (...args) => spawnSync(process.execPath, ['dist/main.js', 'doctor', ...args], { encoding: 'utf8' });
const answers = (diagnosis) => diagnosis.answers.map(({ answer }) => answer).join(' ');
const of = (diagnosis, name) => diagnosis.resources.find(({ resource }) => resource === name);

describe('of a log', () => {
  const examine = (logged) => JSON.parse(doctor(saved(jsonLines(logged)), '-o', 'json').stdout);
  const bodiless = { requestObject: undefined, responseObject: undefined };
  const metadata = (n, resource, apiGroup = undefined) =>
    event(n, { ...bodiless, level: 'Metadata', objectRef: { resource, namespace: 'shop', name: 'x', apiGroup } });

  it('says yes to all when writes have bodies, and counts a repeated request once', () => {
    const diagnosis = examine([
      ...events(3),
      event(1),
      metadata(4, 'secrets'),
      metadata(5, 'leases', 'coordination.k8s.io'),
    ]);
    expect(answers(diagnosis)).toBe('yes yes yes yes yes');
    expect(diagnosis.resources).toMatchObject([
      { resource: 'pods', writes: 3, objects: 'all' },
      { resource: 'secrets', objects: 'none', needsRule: false },
    ]);
    expect(diagnosis.rules).toEqual([]);
  });

  it('names what is lacking, the gap, and the rule', () => {
    const { stdout, status } = doctor(
      saved(
        jsonLines([
          event(0),
          metadata(1, 'deployments', 'apps'),
          event(7200, { level: 'Request', responseObject: undefined }),
        ]),
      ),
    );
    expect(status).toBe(0);
    expect(stdout).toContain('No events from 2026-03-02 10:01:00 to 2026-03-02 12:00:00 UTC (119 min).');
    expect(stdout).toMatch(/partly +Whose workload is it, and is it fixed\? +lacks pods, deployments\.apps/);
    expect(stdout).toMatch(/pods +2 +some +1 logged without the stored object/);
    expect(stdout).toMatch(/- group: apps\n +resources: \[daemonsets, deployments,/);
  });

  it('offers no rule for bodies that an export lost', () => {
    const diagnosis = examine([event(0, { requestObject: 'skipped-too-big-size-object', responseObject: undefined })]);
    expect([answers(diagnosis), diagnosis.rules]).toEqual(['no no no no no', []]);
  });

  it('does not call a log without pods sufficient', () => {
    expect(answers(examine([event(0, { verb: 'list' })]))).toBe('no no no no no');
  });

  it('refuses input with no event', () => {
    expect(doctor(saved('hello\n'))).toMatchObject({ status: 2, stdout: '' });
  });
});

describe('of an audit policy', () => {
  const yaml = (rules, more = {}) => toYaml({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules, ...more });
  const examine = (rules, more = {}) =>
    diagnosePolicy(new AuditPolicy(parseManifests(yaml(rules, more), 'policy.yaml')[0]));
  const ALL = { level: 'RequestResponse' };
  const pods = (...resources) => [{ group: '', resources }];

  it.each([
    [[{ level: 'Metadata' }], 'none', 'Metadata by rule 1'],
    [[{ level: 'Request' }], 'some', 'Request by rule 1'],
    [[{ ...ALL, verbs: ['create'] }], 'some', 'no rule matches'],
    [[{ level: 'None', namespaces: ['kube-system'] }, ALL], 'some', 'not logged for some requests, by rule 1'],
    [[{ level: 'None', users: ['ci'] }, ALL], 'some', 'not logged for some requests, by rule 1'],
    [[{ level: 'None', resources: pods('pods/*') }, ALL], 'none', 'not logged by rule 1'],
    [[{ ...ALL, omitStages: ['ResponseComplete'] }], 'none', 'not logged by rule 1'],
    [[{ level: 'None', resources: pods('*/status', 'pods/log') }, ALL], 'all', undefined],
    [[{ level: 'None', nonResourceURLs: ['*'] }, { level: 'None', verbs: ['get'] }, ALL], 'all', undefined],
  ])('pods under %j', (rules, objects, note) => {
    const evidence = of(examine(rules), 'pods');
    expect([evidence.objects, evidence.note]).toEqual([objects, note]);
  });

  it('prints a rule that closes the gaps, and keeps secrets out', () => {
    const before = examine([{ level: 'Metadata' }]);
    expect(answers(before)).toBe('no no no no no');
    const text = diagnosisText(before);
    const [printed] = parseDocuments(text.slice(text.indexOf('  - level:')), 'printed');
    const after = examine([...printed, { level: 'Metadata' }]);
    expect(answers(after)).toBe('yes yes yes yes partly');
    expect(after.answers.at(-1).lacking).toEqual(['custom resources']);
    expect(after.rules).toEqual([]);
    expect(after.advice.join()).not.toContain('secret values');
  });

  it('finds nothing lacking in the policy that the manual recommends', () => {
    const { answers, advice, rules } = diagnosePolicy(
      new AuditPolicy({ object: recommendedPolicy(), file: 'logs.md' }),
    );
    expect([answers.flatMap(({ lacking }) => lacking), advice, rules]).toEqual([[], [], []]);
  });

  it('warns of a policy that logs secrets', () => {
    expect(doctor(saved(yaml([ALL]), 'policy.yaml')).stdout).toContain(
      'This policy puts secret values in the log: secrets,',
    );
  });

  it.each([
    [[{ level: 'Metadata', resource: [] }], 'rules[0].resource is not a known field; did you mean resources?'],
    [[{ level: 'All' }], 'rules[0].level must be one of "None", "Metadata", "Request", "RequestResponse"'],
    [[], 'rules must hold a rule'],
  ])('refuses %j', (rules, message) => {
    expect(() => examine(rules)).toThrow(`policy.yaml: ${message}`);
  });
});
