import { expect, it } from 'vitest';
import { recordsIn } from '../../../ingest/kafka/whole-batches.ts';
import { readChunk } from '../../../ingest/read-chunk.ts';
import { Reason } from '../../../ingest/reasons.ts';
import { messageChunk } from '../../../ingest/sources.ts';
import { exampleLines } from '../../support/serve.ts';
import { batchOf } from './batches.ts';

const lines = exampleLines().slice(0, 300);
const read = (messages) => readChunk(messageChunk(messages), { cluster: 'default', keep: 'history' });

it.each([
  ['nothing', (line) => line],
  ['a newline at the end', (line) => `${line}\n`],
  ['a cut', (line) => line.slice(0, 700)],
  ['a newline within', (line) => line.replace('"requestObject":{', '$&\n')],
  ['a second event', (line) => `${line}\n${lines[0]}`],
  ['a lost time', (line) => line.replace(/,"requestReceivedTimestamp".*/, '}')],
  ['letters beyond ASCII', (line) => line.replace('"userAgent":"', '$&żółw ')],
  ['garbage', () => 'garbage'],
])('a batch gives what reading each record alone does, with %s in some', async (_, damage) => {
  const alone = lines.map((line, n) => ({
    value: Buffer.from(n % 7 ? line : damage(line)),
    ...{ place: `audit/0@${40 + n}`, cluster: n % 20 < 10 ? 'eu' : undefined, time: 1.8e15 + n * 1000 },
  }));
  const records = alone.map(({ value, cluster }, n) => ({
    ...{ value, key: `key ${n}`, timestampDelta: n },
    headers: { other: 'cluster', ...(cluster && { cluster }) },
  }));
  expect(read([await batchOf(records, { from: 40 })])).toEqual(read(alone));
});

it('reads only the offsets asked for, and makes a dead letter of an empty record', async () => {
  const batch = await batchOf(
    [lines[0], lines[1], null, 'garbage'].map((value) => ({ value })),
    { from: 10, compression: 1 },
  );
  const { tallies, unreadable } = read([{ ...batch, offsets: { from: 11, to: 13 } }]);
  expect(tallies).toMatchObject([{ events: 1 }]);
  expect(unreadable).toEqual([{ reason: Reason.empty, count: 1, places: ['audit/0@12'] }]);
});

it('counts every record of a corrupt batch, and goes on', async () => {
  const records = lines.slice(0, 5).map((value) => ({ value }));
  const corrupt = await batchOf(records, { compression: 1 });
  corrupt.value.fill(0, 100);
  const { tallies, unreadable } = read([corrupt, await batchOf(records, { from: 5 })]);
  expect(tallies).toMatchObject([{ events: 5 }]);
  expect(unreadable).toEqual([{ reason: Reason.kafkaBatch, count: 5, places: ['audit/0@0-4'] }]);
});

it('refuses a message that came in no batch, as those from before Kafka 0.11 do', () => {
  expect(() => recordsIn({ offset: '0', magicByte: 1, value: Buffer.from(lines[0]) }, 0)).toThrow('before Kafka 0.11');
});
