import { type Bench, fromRoot, type Suite } from '../bench.ts';
import { measure, median } from '../measure.ts';
import { topicOf, withBroker } from '../serve/broker.ts';
import { verdictDelays } from '../serve/live.ts';
import { type Get, pager, untilJudged, withServer } from '../serve/server.ts';

const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;

/** The broker, the peer or `serve`, and this client share the machine. */
export const serve: Suite = {
  name: 'serve',
  needs: ['java', 'mvn', 'openssl', 'kcat'],
  run: (bench) =>
    withBroker(async (brokers) => {
      await rate(bench, brokers);
      await backlog(bench, brokers);
      await live(bench, brokers);
    }),
};

async function rate(bench: Bench, brokers: string): Promise<void> {
  console.log(
    '\n### A backlog, from the start of the process\n\n| Log | Codec | Messages | Counting, s | `serve`, s |\n| --- | --- | --: | --: | --: |',
  );
  const ratios = new Map<string, number>();
  for (const [kind, codec, times] of [
    ['settled', 'lz4', 1],
    ['settled', 'lz4', 5],
    ['busy', 'lz4', 1],
    ['busy', 'none', 1],
  ] as const) {
    const sizeMb = times * bench.options.sizeMb;
    const shape = `${kind}, ${sizeMb} MB`;
    const topic = await topicOf(brokers, await bench.log(kind, sizeMb), codec);
    const [counting, serving]: [number[], number[]] = [[], []];
    for (let run = 0; run < bench.options.runs; run++) {
      counting.push(
        measure([process.execPath, fromRoot('bench/serve/count.js'), brokers, topic.name, `${topic.messages}`]).seconds,
      );
      const start = performance.now();
      const end = await withServer(bench.options.folder, topic, (get) =>
        untilJudged(get, topic).then(() => performance.now()),
      );
      serving.push((end - start) / 1000);
    }
    console.log(
      `| ${[shape, codec, topic.messages, median(counting).toFixed(2), median(serving).toFixed(2)].join(' | ')} |`,
    );
    ratios.set(`${shape}, ${codec}`, median(counting) / median(serving));
  }
  console.log();
  for (const [name, ratio] of ratios) bench.target(`Rate against counting (${name})`, ratio, 'x', { atLeast: 0.5 });
}

const residentMb = async (get: Get) =>
  Number(/^process_resident_memory_bytes (\d+)/m.exec(await get<string>('/metrics'))?.[1]) / 2 ** 20;

async function backlog(bench: Bench, brokers: string): Promise<void> {
  const sizeMb = 5 * bench.options.sizeMb;
  const topic = await topicOf(brokers, await bench.log('settled', sizeMb));
  const peaks = [0, 0, 0, 0, 0];
  const pageMillis: number[] = [];
  await withServer(bench.options.folder, topic, (get) => {
    const nextPage = pager(get, pageMillis);
    return untilJudged(get, topic, async (share) => {
      await nextPage();
      const fifth = Math.min(4, Math.floor(share * 5));
      if (pageMillis.length % 5 === 1) peaks[fifth] = Math.max(peaks[fifth] ?? 0, await residentMb(get));
    });
  });
  console.log(
    `\n### A backlog of ${sizeMb} MB\n\n- Peak memory in each fifth: ${peaks.map((peak) => peak.toFixed(0)).join(', ')} MB`,
  );
  bench.target('The last fifth against the second', (peaks[4] ?? 0) / (peaks[1] ?? 0), 'x', { atMost: 1.25 });
  bench.target('A page of verdicts meanwhile, p95', percentile(pageMillis, 0.95), ' ms', { atMost: 50 });
}

async function live(bench: Bench, brokers: string): Promise<void> {
  const [log, topic] = [await bench.log('busy'), await topicOf(brokers)];
  const seconds = Math.min(60, Math.ceil(bench.options.sizeMb / 10));
  const pageMillis: number[] = [];
  const delays = await withServer(bench.options.folder, topic, async (get) => {
    await untilJudged(get, topic);
    return verdictDelays(log, topic, get, seconds, pager(get, pageMillis));
  });
  console.log(`\n### 1,000 events a second, for ${seconds} s\n`);
  bench.target('From an event to its verdict in the API, p99', percentile(delays, 0.99), ' s', { atMost: 2 });
  bench.target('A page of verdicts meanwhile, p95', percentile(pageMillis, 0.95), ' ms', { atMost: 50 });
}
