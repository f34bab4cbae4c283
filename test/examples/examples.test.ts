import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { analyze } from '../support/differential.ts';

const example = (name) => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));

const BASELINE = [
  'booking Deployment/reservations',
  'payments Pod/packet-capture',
  'reports CronJob/export',
  'search Deployment/indexer',
];
const RESTRICTED = [...BASELINE, 'orders Deployment/orders-api', 'shop Deployment/web'];

test.each([
  ['as-is', []],
  ['baseline', BASELINE],
  ['restricted', [...RESTRICTED, 'analytics Deployment/query']],
  ['default-seccomp.yaml', RESTRICTED],
  ['policy.yaml', ['search Deployment/indexer']],
  ['quota.yaml', ['shop Deployment/web']],
])('%s newly refuses what the README of the example says', { timeout: 30_000 }, async (name, expected) => {
  const scenario = name.endsWith('.yaml') ? example(`scenarios/${name}`) : name;
  const verdicts = await analyze({}, [
    example('audit.jsonl.gz'),
    '--state',
    example('state.yaml'),
    '--scenario',
    scenario,
  ]);
  const refused = verdicts.filter(({ actual, verdict }) => actual === 'allow' && verdict === 'deny');
  expect(new Set(refused.map(({ namespace, workload }) => `${namespace} ${workload}`))).toEqual(new Set(expected));
  expect(verdicts.filter(({ verdict }) => verdict === 'unknown')).toEqual([]);
});

test('the recording holds no credential and no path of the machine that made it', () => {
  const text = `${gunzipSync(readFileSync(example('audit.jsonl.gz')))}${readFileSync(example('state.yaml'))}`;
  expect(text.match(/token-of-|eyJhbGci|PRIVATE KEY|\/(tmp|home|Users)\//)?.[0]).toBeUndefined();
});
