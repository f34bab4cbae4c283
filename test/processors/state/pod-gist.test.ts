import { expect, it } from 'vitest';
import { chargeOf } from '../../../admission/quota/charge.ts';
import { isFinished } from '../../../kube/pod.ts';
import { objectOf } from '../../../processors/state/entry.ts';
import { gistOf, hasFinished } from '../../../processors/state/pod-gist.ts';
import { exampleLines } from '../../support/serve.ts';

const pods = exampleLines()
  .flatMap((line) => JSON.parse(line).responseObject ?? [])
  .filter(({ kind }) => kind === 'Pod');
const phase = (name) => JSON.stringify({ status: { phase: name } });
const resized = (pod) => {
  const containerStatuses = [{ name: pod.spec.containers[0].name, resources: { requests: { cpu: '64' } } }];
  return JSON.stringify({ status: { containerStatuses } });
};

it.each([
  ['no patch', () => undefined],
  ['a patch that ends it', () => [phase('Running'), phase('Failed')]],
  ['a patch after its end', () => [phase('Succeeded'), '{"status":{"message":"done"}}']],
  ['a JSON patch that ends it', () => ['[{"op":"add","path":"/status/phase","value":"Failed"}]']],
  ['a patch that changes what it holds', (pod) => [resized(pod)]],
])('a pod with %s is charged and seen to finish as its whole object is', (_, patchesFor) => {
  expect(pods.length).toBeGreaterThan(30);
  for (const pod of pods) {
    const entry = () => ({ json: JSON.stringify(pod), nodeName: 'node-1', patches: patchesFor(pod) });
    expect(chargeOf('pods', gistOf(entry()))).toEqual(chargeOf('pods', objectOf(entry())));
    expect(hasFinished(entry())).toBe(isFinished(objectOf(entry())));
  }
});
