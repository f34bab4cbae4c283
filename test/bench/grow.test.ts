import { expect, test } from 'vitest';
import { copiesOfExample } from '../../bench/grow.ts';
import { measure, median } from '../../bench/measure.ts';

function twoCopies(growth) {
  const copies = copiesOfExample(growth);
  const parse = (text) =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  return [parse(copies.next().value), parse(copies.next().value)];
}

const podsOf = (events) =>
  events
    .filter(({ verb, responseObject }) => verb === 'create' && responseObject?.kind === 'Pod')
    .map(({ responseObject }) => responseObject);
const distinct = (items, key) => new Set(items.map((item) => JSON.stringify(key(item)))).size;

test('copies follow one another and repeat no event, namespace or pod', () => {
  const [first, second] = twoCopies({ noise: 3 });
  const events = [...first, ...second];
  const namespaces = (copy) => distinct(podsOf(copy), ({ metadata }) => metadata.namespace);
  expect(first.at(-1).stageTimestamp < second[0].stageTimestamp).toBe(true);
  expect(distinct(events, ({ auditID, stage }) => [auditID, stage])).toBe(events.length);
  expect(distinct(podsOf(events), ({ metadata }) => metadata.uid)).toBe(podsOf(events).length);
  expect(namespaces(events)).toBe(2 * namespaces(first));
});

test('one namespace holds every pod, each under its own name', () => {
  const pods = podsOf(twoCopies({ oneNamespace: true }).flat()).filter(({ metadata }) => metadata.generateName);
  expect(distinct(pods, ({ metadata }) => metadata.namespace)).toBe(1);
  expect(distinct(pods, ({ metadata }) => metadata.name)).toBe(pods.length);
});

test('distinct pods differ in more than their generated parts', () => {
  const pods = podsOf(twoCopies({ distinctPods: true }).flat());
  expect(
    distinct(
      pods,
      ({
        spec: {
          containers: [main],
        },
      }) => [main.image, main.env],
    ),
  ).toBe(pods.length);
});

test('a command that fails gives no timing', () => {
  expect(() => measure([process.execPath, '-e', 'process.exit(2)'])).toThrow(/failed/);
});

test('the median of an even count lies between the middle two', () => {
  expect([median([10, 1, 2]), median([10, 1, 2, 4])]).toEqual([2, 3]);
});
