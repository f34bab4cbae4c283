import fc from 'fast-check';
import { expect, it } from 'vitest';
import { controllerOf } from '../../../processors/findings/workloads.ts';
import { readKin } from '../../../processors/state/kin.ts';
import { kinOf, outlineOf, withoutManagedFields } from '../../../processors/state/object-text.ts';
import { exampleLines } from '../../support/serve.ts';

const HASH = 'pod-template-hash';

function factsOf(kin) {
  const owner = controllerOf(kin);
  return [kin.name, kin.generateName, kin.labels?.[HASH], owner?.apiVersion, owner?.kind, owner?.name];
}

const FORGED = ['","ownerReferences":[{"kind":"Job"}]', '},"spec":{', `"${HASH}":"x"`, 'é', '', 'a:b'];
const name = fc.oneof(
  { weight: 12, arbitrary: fc.stringMatching(/^[a-z][a-z0-9.-]{0,8}$/) },
  fc.constantFrom(...FORGED),
);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const strings = fc.dictionary(fc.oneof(name, fc.constantFrom(HASH, `${HASH}2`, 'name', 'ownerReferences')), name, {
  maxKeys: 4,
});
const owner = fc.record({
  apiVersion: fc.constantFrom('v1', 'apps/v1'),
  kind: fc.constantFrom('ReplicaSet', 'Node'),
  name,
  uid: name,
  controller: fc.constantFrom(true, true, true, false, undefined),
  blockOwnerDeletion: maybe(fc.boolean()),
});
const metadata = fc.record({
  name: maybe(name),
  generateName: maybe(name),
  namespace: maybe(name),
  generation: maybe(fc.nat()),
  creationTimestamp: fc.constantFrom(null, '2026-03-02T10:00:00Z', undefined),
  labels: maybe(strings),
  annotations: maybe(strings),
  ownerReferences: maybe(fc.array(owner, { maxLength: 2 })),
  finalizers: maybe(fc.array(name, { maxLength: 2 })),
});

it('tells the name and the owner of a pod as parsing it does', () => {
  let read = 0;
  fc.assert(
    fc.property(metadata, (one) => {
      const json = JSON.stringify({ kind: 'Pod', apiVersion: 'v1', metadata: one, spec: { containers: [] } });
      if (readKin(json)) read++;
      expect(factsOf(outlineOf(json).metadata)).toEqual(factsOf(one));
      if (one.ownerReferences) expect(factsOf(kinOf(json))).toEqual(factsOf(one));
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(read).toBeGreaterThan(500);
});

it("reads the API server's own pods and workloads without parsing", () => {
  const objects = exampleLines()
    .flatMap((line) => JSON.parse(line).responseObject ?? [])
    .filter(({ kind }) => ['Pod', 'ReplicaSet', 'Deployment', 'Job'].includes(kind));
  expect(objects.length).toBeGreaterThan(50);
  for (const one of objects)
    expect(factsOf(readKin(withoutManagedFields(JSON.stringify(one))))).toEqual(factsOf(one.metadata));
});
