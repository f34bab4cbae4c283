import { expect, it } from 'vitest';
import { Watermark } from '../../../processors/service/watermark.ts';

it('follows the slowest partition that is behind, until that is stored to its end', () => {
  const watermark = new Watermark();
  const highs = [20_000, 20_000, 0];
  const limit = () =>
    watermark.limit(highs.map((high, partition) => ({ topic: 'audit', partition, next: 0, low: 0, high })));
  const store = (partition, next, from) =>
    watermark.note([{ tallies: [{ from }] }], [{ topic: 'audit', partition, next }]);

  store(0, 10_000, 500);
  expect(limit()).toBe(0);
  store(1, 19_000, 300);
  expect(limit()).toBe(300);
  store(1, 20_000, 400);
  expect(limit()).toBe(500);
  store(0, 20_000, 600);
  highs[1] += 100;
  expect(limit()).toBe(Number.POSITIVE_INFINITY);
});

it("does not move a partition on by the time of another's events", () => {
  const watermark = new Watermark();
  const at = (partition, next) => ({ topic: 'audit', partition, next });
  watermark.note([{ tallies: [{ from: 100 }] }], [at(0, 10)]);
  watermark.note([{ tallies: [{ from: 900 }] }], [at(0, 10), at(1, 10)]);
  expect(watermark.limit([0, 1].map((partition) => ({ ...at(partition, 10), low: 0, high: 20_000 })))).toBe(100);
});
