import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { Status } from '../processors/service/status.ts';
import type { VerdictTotal } from '../reports/verdict-totals.ts';

type Sample = [value: number, labels?: Record<string, string | number>];

interface Metric {
  readonly name: string;
  readonly help: string;
  readonly labelNames?: string[];
  samples(status: Status, totals: readonly VerdictTotal[]): Sample[];
}

/** A name that ends in `_total` is a counter. */
const METRICS: readonly Metric[] = [
  {
    name: 'ready',
    help: '1 when it can read, store and judge',
    samples: ({ problems }) => [[Number(problems.length === 0)]],
  },
  {
    name: 'caught_up',
    help: '1 when all known input is stored and judged',
    samples: ({ caughtUp }) => [[Number(caughtUp)]],
  },
  { name: 'events_total', help: 'Events stored or forwarded', samples: ({ events }) => [[events]] },
  {
    name: 'dead_letters_total',
    help: 'Records that could not be read, or were deleted unread',
    samples: ({ deadLetters }) => [[deadLetters]],
  },
  { name: 'buffered_bytes', help: 'Input that is not yet durable', samples: ({ bufferedBytes }) => [[bufferedBytes]] },
  {
    name: 'kafka_lag',
    help: 'Messages not yet read',
    labelNames: ['topic', 'partition'],
    samples: ({ partitions }) => partitions.map(({ lag, ...labels }) => [lag, labels]),
  },
  {
    name: 'replay_progress',
    help: "How far a scenario's first replay has come, from 0 to 1",
    labelNames: ['scenario'],
    samples: ({ scenarios }) => scenarios.map(({ name, progress }) => [progress, { scenario: name }]),
  },
  {
    name: 'verdicts',
    help: 'Verdicts on the whole history. A late event can lower a count',
    labelNames: ['cluster', 'scenario', 'verdict'],
    samples: (_, totals) =>
      totals.flatMap(({ counts, ...labels }) =>
        Object.entries(counts).map(([verdict, count]): Sample => [count, { ...labels, verdict }]),
      ),
  },
];

/** The engine's thread does the counting, so each scrape copies its figures here. */
export class Metrics {
  readonly #registry = new Registry();
  readonly contentType = this.#registry.contentType;
  readonly #instruments = METRICS.map(({ name, help, labelNames = [], samples }) => {
    const options = { name: `kube_whatif_${name}`, help, labelNames, registers: [this.#registry] };
    return { samples, instrument: name.endsWith('_total') ? new Counter(options) : new Gauge(options) };
  });

  constructor() {
    collectDefaultMetrics({ register: this.#registry });
  }

  render(status: Status, totals: readonly VerdictTotal[]): Promise<string> {
    for (const { samples, instrument } of this.#instruments) {
      instrument.reset();
      for (const [value, labels = {}] of samples(status, totals)) instrument.inc(labels, value);
    }
    return this.#registry.metrics();
  }
}
