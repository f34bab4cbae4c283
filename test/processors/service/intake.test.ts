import { expect, it, onTestFinished } from 'vitest';
import { Pool } from '../../../processors/pool.ts';
import { Intake } from '../../../processors/service/intake.ts';
import { exampleLines } from '../../support/serve.ts';

const HOUR = 3_600_000;

it('stores the last message of a backlog without waiting out its patience', async () => {
  const pool = new Pool(1);
  onTestFinished(() => pool.close());
  const written = [];
  const intake = new Intake(pool, { job: 'write', write: (_, offsets) => void written.push(...offsets) }, 'default');
  const add = (text, next) => {
    const offset = { topic: 'audit', partition: 0, next };
    return intake.add({ messages: [{ value: Buffer.from(text), place: 'audit/0' }], offset }, HOUR);
  };
  const line = `${exampleLines()[0]}\n`;
  const many = Math.ceil(2 ** 22 / line.length);

  await Promise.all([add(line.repeat(many), 1), add(line, 2)]);
  expect(written.map(({ next }) => next)).toEqual([1, 2]);
  expect(intake.counts.events).toBe(many + 1);
});
