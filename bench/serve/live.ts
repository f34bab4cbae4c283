import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectTo } from '../../ingest/kafka/client.ts';
import { TopicProducer } from '../../ingest/kafka/producer.ts';
import { formatTime } from '../../kube/time.ts';
import type { Topic } from './broker.ts';
import type { Get } from './server.ts';

const TICK = 50;
const EVENTS_PER_TICK = 50;

/** The creation of a pod that every level refuses, so that it has a verdict to look for. */
function probe(id: number, time: string): string {
  const objectRef = { resource: 'pods', namespace: 'probe', name: `probe-${id}`, apiVersion: 'v1' };
  const spec = { hostPID: true, containers: [{ name: 'probe', image: 'probe' }] };
  const responseObject = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: objectRef.name, namespace: 'probe' },
    spec,
  };
  const request = {
    auditID: `${id}`,
    stage: 'ResponseComplete',
    verb: 'create',
    user: { username: 'probe' },
    objectRef,
  };
  return JSON.stringify({ ...request, responseStatus: { code: 201 }, responseObject, stageTimestamp: time });
}

/** Sends a log as a cluster would, 1,000 events a second, and gives the seconds until each probe's verdict could be asked for. */
export async function verdictDelays(
  log: string,
  topic: Topic,
  get: Get,
  seconds: number,
  meanwhile: () => Promise<void>,
): Promise<number[]> {
  const producer = new TopicProducer(connectTo({ brokers: topic.brokers.split(',') }));
  const input = createReadStream(log);
  const lines = createInterface(input)[Symbol.asyncIterator]();
  const ticks = (seconds * 1000) / TICK;
  const waiting = new Map<string, number>();
  const delays: number[] = [];
  const start = Date.now();

  async function send(): Promise<void> {
    for (let tick = 0; tick < ticks; tick++) {
      const due = start + tick * TICK;
      await sleep(Math.max(0, due - Date.now()));
      const events = [probe(tick, formatTime(due * 1000))];
      while (events.length < EVENTS_PER_TICK) {
        const { value, done } = await lines.next();
        if (done) throw new Error('the log is too short for the live run');
        events.push(
          value.replace(/(?<="(?:requestReceived|stage)Timestamp":")[^"]+/g, formatTime(due * 1000 + events.length)),
        );
      }
      // From when it was due, so that a sender that falls behind hides nothing.
      waiting.set(`${tick}`, due);
      await producer.send(
        topic.name,
        events.map((event) => ({ value: Buffer.from(event) })),
      );
    }
  }

  async function watch(): Promise<void> {
    while (delays.length < ticks) {
      const since = formatTime(Math.min(Date.now(), ...waiting.values()) * 1000);
      const path = `/v1/verdicts?scenario=baseline&verdict=deny&since=${since}&limit=1000`;
      for (const { id, user } of (await get<{ items: { id: string; user: string }[] }>(path)).items) {
        const due = user === 'probe' ? waiting.get(id) : undefined;
        if (due && waiting.delete(id)) delays.push((Date.now() - due) / 1000);
      }
      await Promise.all([meanwhile(), sleep(TICK)]);
    }
  }

  await Promise.all([send(), watch()]).finally(() => Promise.all([producer.close(), input.destroy()]));
  return delays;
}
