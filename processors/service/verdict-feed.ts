import PQueue from 'p-queue';
import { type Encoding, encodeAvro } from '../../ingest/kafka/avro-types.ts';
import type { TopicProducer } from '../../ingest/kafka/producer.ts';
import { parseTime } from '../../kube/time.ts';
import type { Unsent } from '../../store/feeds.ts';
import type { VerdictFilter } from '../../store/queries.ts';
import type { Store } from '../../store/store.ts';
import type { VerdictLine } from '../replay/verdict-row.ts';
import { Persistence } from './persistence.ts';

const VERDICTS_PER_SEND = 2000;

export interface VerdictFeedOptions {
  readonly producer: TopicProducer;
  readonly topic: string;
  readonly encoding: Encoding;
  readonly read: (store: Store, filter: VerdictFilter) => Iterable<VerdictLine>;
}

/** Sends every verdict to a topic, at least once. One that a late event changes is sent again under the same key. */
export class VerdictFeed {
  readonly #store: Store;
  readonly #options: VerdictFeedOptions;
  readonly #turns = new PQueue({ concurrency: 1 });
  readonly #sending = new Persistence('send verdicts');
  #isStopped = false;

  constructor(store: Store, options: VerdictFeedOptions) {
    this.#store = store;
    this.#options = options;
  }

  get failure(): string | undefined {
    return this.#sending.failure;
  }

  get isCaughtUp(): boolean {
    return this.#turns.pending === 0;
  }

  wake(): void {
    if (this.#turns.size === 0) this.#turns.add(() => this.#sending.at(() => this.#sendAll())).catch(() => {});
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    this.#sending.giveUp();
    await this.#turns.onIdle();
  }

  async #sendAll(): Promise<void> {
    for (let turn = 0; !this.#isStopped; turn++) {
      // The list is read anew each time, because replay may have rewound during the last send.
      const unsent = this.#store.feeds.unsent();
      const next = unsent[turn % unsent.length];
      if (!next) return;
      await this.#sendSome(next);
    }
  }

  async #sendSome(unsent: Unsent): Promise<void> {
    const { producer, topic, encoding, read } = this.#options;
    const { scenario, cluster, since } = unsent;
    const verdicts: VerdictLine[] = [];
    let { until } = unsent;
    for (const verdict of read(this.#store, { scenarios: [scenario], cluster, since, until })) {
      // Progress is a time, so verdicts that share one go together.
      if (verdicts.length >= VERDICTS_PER_SEND && verdict.time !== verdicts.at(-1)?.time) {
        until = parseTime(verdict.time);
        break;
      }
      verdicts.push(verdict);
    }
    const messages = verdicts.map((verdict) => ({
      key: [cluster, scenario, verdict.time, verdict.id].join('/'),
      value: encodeAvro('verdict', { ...verdict, time: parseTime(verdict.time) }, encoding),
    }));
    this.#store.feeds.markSending({ ...unsent, until });
    await producer.send(topic, messages);
    this.#store.feeds.markSent(unsent);
  }
}
