import { expect, it } from 'vitest';
import { evaluate, REVISED_IN } from '../../../admission/pod-security/evaluate.ts';
import { chargeOf } from '../../../admission/quota/charge.ts';
import { podTemplateOf } from '../../../kube/pod.ts';
import { haveSameImages, outlineOf, templateLikenessOf } from '../../../processors/state/object-text.ts';
import { exampleLines } from '../../support/serve.ts';

const written = exampleLines().flatMap((line) => JSON.parse(line).responseObject ?? []);
const violationsOf = ({ metadata, spec }) =>
  ['baseline', 'restricted'].flatMap((level) => REVISED_IN.map((minor) => evaluate(level, minor, metadata, spec)));

const pod = ({ token = 'abcde', image = 'web:1', annotations = {}, volume = { projected: {} } } = {}) => ({
  ...{ kind: 'Pod', apiVersion: 'v1', metadata: { name: `web-${token}`, annotations } },
  spec: {
    volumes: [{ name: `kube-api-access-${token}`, ...volume }],
    containers: [{ name: 'web', image, volumeMounts: [{ name: `kube-api-access-${token}`, readOnly: true }] }],
  },
});
const likenessOf = (object) => outlineOf(JSON.stringify(object))?.likeness;

it('a likeness is judged and charged as its pod is', () => {
  const pods = [
    ...written.filter(({ kind }) => kind === 'Pod'),
    pod({ volume: { hostPath: { path: '/' } } }),
    pod({ annotations: { 'container.apparmor.security.beta.kubernetes.io/web': 'unconfined' } }),
    pod({ annotations: { 'seccomp.security.alpha.kubernetes.io/pod': 'unconfined' } }),
    pod({ image: 'a","securityContext":{"privileged":true},"b":"' }),
  ];
  expect(pods.length).toBeGreaterThan(30);
  for (const one of pods) {
    expect(violationsOf(likenessOf(one))).toEqual(violationsOf(one));
    expect(chargeOf('pods', likenessOf(one))).toEqual(chargeOf('pods', one));
  }
});

it("a workload's likeness is judged as its template is", () => {
  const workloads = written.filter((object) => object.kind !== 'Pod' && podTemplateOf(object));
  expect(workloads.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['Deployment', 'Job', 'CronJob']));
  for (const one of workloads)
    expect(violationsOf(templateLikenessOf(JSON.stringify(one)))).toEqual(violationsOf(podTemplateOf(one)));
});

it('pods that differ only in what nothing reads share one likeness', () => {
  const first = likenessOf(pod());
  expect(likenessOf(pod({ token: 'x2x8k', image: 'web:2', annotations: { checksum: '1' } }))).toBe(first);
  expect(likenessOf(pod({ volume: { secret: {} } }))).not.toBe(first);
});

it.each([
  ['a spec inside its metadata', '{"kind":"Pod","apiVersion":"v1","metadata":{"a":{"b":{},"spec":{}}},"spec":{}}'],
  ['a damaged spec', '{"kind":"Pod","apiVersion":"v1","metadata":{},"spec":{"containers":7}}'],
  ['its end cut off', '{"kind":"Pod","apiVersion":"v1","metadata":{},"spec":{"containers":['],
])('a pod with %s has no outline', (_, json) => {
  expect(outlineOf(json)).toBeUndefined();
});

it('two versions of a pod have the same images only if no container has a new one', () => {
  const version = (spec, status = {}) => JSON.stringify({ ...pod(), spec: { ...pod().spec, ...spec }, status });
  const containers = (...images) => images.map((image, n) => ({ name: `c${n}`, image }));
  const old = version({ containers: containers('a', 'b"') });
  const isSame = (spec, status) => haveSameImages(version({ containers: containers('a', 'b"'), ...spec }, status), old);

  expect(isSame({ nodeName: 'node-1' }, { containerStatuses: [{ image: 'library/a' }] })).toBe(true);
  expect(isSame({ containers: containers('b"', 'a') })).toBe(false);
  expect(isSame({ containers: containers('a', 'b"2') })).toBe(false);
  expect(isSame({ ephemeralContainers: containers('a') })).toBe(false);
  expect(haveSameImages(version({ containers: [] }), version({ containers: [] }))).toBe(false);
});
