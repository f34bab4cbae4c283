import { expect, test } from 'vitest';
import { matchesFieldSelector, matchesSelector, parseLabelSelector } from '../../kube/selectors.ts';

const labels = { app: 'web', 'example.com/tier': 'front', shard: '7', empty: '' };

test.each([
  ['', true],
  ['app=web', true],
  ['app == web , shard', true],
  ['app=web,shard=8', false],
  ['app!=web', false],
  ['missing!=web', true],
  ['example.com/tier in (back, front),app', true],
  ['app notin (web)', false],
  ['missing notin (web)', true],
  ['!missing', true],
  ['!app', false],
  ['empty=', true],
  ['empty=,app', true],
  ['shard>6,shard<8', true],
  ['app>6', false],
  ['constructor', false],
])('label selector %j gives %s', (text, expected) => {
  expect(matchesSelector(parseLabelSelector(text), labels)).toBe(expected);
});

test.each([
  ['app=web,', 1],
  ['a,b in c', 3],
  ['=web', 1],
  ['a b', 1],
])('%j is refused at column %i', (text, column) => {
  expect(() => parseLabelSelector(text)).toThrow(`The label selector has no valid requirement at column ${column}.`);
});

test('an empty selector matches everything and an absent one nothing', () => {
  expect(matchesSelector({}, undefined)).toBe(true);
  expect(matchesSelector(undefined, labels)).toBe(false);
  expect(matchesSelector({ matchLabels: { empty: '' } }, {})).toBe(false);
});

test.each([
  ['', true],
  ['status.phase=Running', true],
  ['status.phase==Running,metadata.name!=a\\,b', false],
  ['spec.nodeName=', true],
  ['spec.hostNetwork=false', true],
  ['status.phase!=Failed', true],
  ['nonsense', false],
])('field selector %j gives %s', (text, expected) => {
  expect(matchesFieldSelector(text, { metadata: { name: 'a,b' }, spec: {}, status: { phase: 'Running' } })).toBe(
    expected,
  );
});
