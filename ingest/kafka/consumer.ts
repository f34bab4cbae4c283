import { setTimeout as sleep } from 'node:timers/promises';
import type { Admin, Consumer, EachBatchPayload, Kafka } from 'kafkajs';
import { explainFailure } from './client.ts';
import { type Delivery, nameOf, type Offset, type Partition } from './delivery.ts';
import { lagOf, lostBefore, type Position, Positions } from './positions.ts';
import { recordsIn } from './whole-batches.ts';

export interface ConsumerOptions {
  readonly topics: readonly string[];
  readonly groupId: string;
  /** The offset kept with the results, if there is one. Without this function the group's committed offsets rule. */
  readonly storedOffset?: (partition: Partition) => number | undefined;
  /** Takes responsibility for a delivery, and resolves when there is room for another. It must not fail. */
  readonly accept: (delivery: Delivery) => Promise<void>;
  /** Called once for each new reason why it cannot read. */
  readonly onFailure: (reason: string) => void;
  /** How long the group waits for a silent member, in milliseconds. Default: 10,000. */
  readonly sessionTimeout?: number;
}

type Fetched = EachBatchPayload['batch'] & { readonly fetchedOffset: string };

const HEARTBEAT_INTERVAL = 1000;
const SURVEY_INTERVAL = 2000;
const RESTART_DELAY = 500;

/** Reads topics until it is stopped, through broker restarts and rebalances, delivering each partition in order. */
export class TopicConsumer {
  /** Why it is not reading now. */
  failure: string | undefined = 'Kafka: not connected yet';
  readonly #kafka: Kafka;
  readonly #admin: Admin;
  readonly #options: ConsumerOptions;
  readonly #positions: Positions;
  readonly #finished: Promise<void>;
  #consumer: Consumer | undefined;
  #stopped = false;
  #leave = () => {};

  constructor(kafka: Kafka, options: ConsumerOptions) {
    this.#kafka = kafka;
    this.#admin = kafka.admin({ retry: { retries: 0 } });
    this.#options = options;
    this.#positions = new Positions(this.#admin);
    this.#finished = this.#supervise();
  }

  get positions(): readonly Readonly<Position>[] {
    return this.#positions.all;
  }

  /** Records progress in the group. If that fails, the partition's next owner only repeats some messages. */
  async commit(offsets: readonly Offset[]): Promise<void> {
    const latest = new Map(offsets.filter((one) => this.#positions.get(one)).map((one) => [nameOf(one), one]));
    const commits = [...latest.values()].map(({ topic, partition, next }) => ({ topic, partition, offset: `${next}` }));
    await this.#consumer?.commitOffsets(commits).catch(() => {});
  }

  /** Stops delivering, waits for `drain`, and only then leaves the group, so that the last commits count. */
  async stop(drain?: () => Promise<void>): Promise<void> {
    this.#stopped = true;
    await drain?.();
    this.#leave();
    await this.#finished;
  }

  /** kafkajs restarts itself after some failures and stops for good after others. This loop treats all alike. */
  async #supervise(): Promise<void> {
    while (!this.#stopped) {
      const consumer = this.#kafka.consumer({
        groupId: this.#options.groupId,
        allowAutoTopicCreation: false,
        sessionTimeout: this.#options.sessionTimeout ?? 10_000,
        heartbeatInterval: HEARTBEAT_INTERVAL,
        maxWaitTimeInMs: 500,
        maxBytesPerPartition: 4 << 20,
        maxBytes: 16 << 20,
        // This is also how soon a new partition is noticed.
        metadataMaxAge: 30_000,
        retry: { retries: 2, restartOnFailure: async () => false },
      });
      this.#consumer = consumer;
      const session = new AbortController();
      const ended = new Promise<void>((resolve, reject) => {
        this.#leave = resolve;
        consumer.on(consumer.events.CRASH, ({ payload }) => reject(payload.error));
      });
      const running = this.#run(consumer, session.signal);
      await Promise.race([running, ended]).catch((error) => this.#fail(error));
      session.abort();
      await running.catch(() => {});
      await Promise.allSettled([consumer.disconnect(), this.#admin.disconnect()]);
      if (!this.#stopped) await sleep(RESTART_DELAY);
    }
  }

  #fail(error: unknown): void {
    const reason = explainFailure(error).message;
    if (reason !== this.failure) this.#options.onFailure(reason);
    this.failure = reason;
  }

  async #run(consumer: Consumer, signal: AbortSignal): Promise<void> {
    const { groupId, storedOffset } = this.#options;
    const topics = [...this.#options.topics];
    await Promise.all([consumer.connect(), this.#admin.connect()]);
    // From the beginning, or else an offset that is out of range would skip the whole backlog.
    await consumer.subscribe({ topics, fromBeginning: true });
    const committed = storedOffset ? new Map<string, number>() : await this.#committed(groupId, topics);
    consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
      this.#positions.own(payload.memberAssignment, (one) =>
        storedOffset ? (this.#positions.get(one)?.next ?? storedOffset(one)) : committed.get(nameOf(one)),
      );
      // Other members move these on, so they hold for the first assignment only.
      committed.clear();
      // The seek has to be synchronous: the first fetch follows this event at once.
      for (const { topic, partition, next } of storedOffset ? this.#positions.all : []) {
        if (next !== undefined) consumer.seek({ topic, partition, offset: String(next) });
      }
    });
    // A batch of transaction markers alone never reaches `eachBatch`.
    consumer.on(consumer.events.END_BATCH_PROCESS, ({ payload }) => {
      const position = this.#positions.get(payload);
      if (position && payload.batchSize === 0) this.#deliver(position, [], Number(payload.lastOffset) + 1);
    });
    await consumer.run({ autoCommit: false, eachBatchAutoResolve: false, eachBatch: (batch) => this.#take(batch) });
    while (!signal.aborted) {
      await Promise.all(topics.map((topic) => this.#positions.survey(topic)));
      if (!signal.aborted) this.failure = undefined;
      // No batch will come to reveal the loss in a partition that Kafka has emptied.
      for (const position of this.#positions.all) {
        if (position.low === position.high && lostBefore(position, position.low))
          this.#deliver(position, [], position.low);
      }
      await sleep(SURVEY_INTERVAL, undefined, { signal });
    }
  }

  async #committed(groupId: string, topics: string[]): Promise<Map<string, number>> {
    const committed = new Map<string, number>();
    for (const { topic, partitions } of await this.#admin.fetchOffsets({ groupId, topics })) {
      for (const { partition, offset } of partitions) {
        if (Number(offset) >= 0) committed.set(nameOf({ topic, partition }), Number(offset));
      }
    }
    return committed;
  }

  async #take({ batch, heartbeat, resolveOffset }: EachBatchPayload): Promise<void> {
    const position = this.#positions.get(batch);
    if (!position || this.#stopped) return sleep(100);
    // Nothing else sends heartbeats while this waits. If they fail, the one that follows each batch rejoins the group.
    const beating = setInterval(() => heartbeat().catch(() => {}), HEARTBEAT_INTERVAL);
    try {
      position.high = Number(batch.highWatermark);

      // A partition that ends before our place in it belongs to a topic that was made anew.
      if (position.high < (position.next ?? 0)) position.next = undefined;
      const next = Math.max(position.next ?? 0, Number((batch as Fetched).fetchedOffset));
      const batches = batch.messages.map((message) => recordsIn(message, next)).filter(({ from, to }) => from < to);
      if (position.next !== undefined && (batches[0]?.from ?? 0) > position.next)
        await this.#positions.survey(batch.topic);
      if (batches.length > 0) await this.#deliver(position, batches, Number(batch.lastOffset()) + 1);
      resolveOffset(batch.lastOffset());
    } finally {
      clearInterval(beating);
    }
  }

  async #deliver(position: Position, batches: Delivery['batches'], next: number): Promise<void> {
    if (this.#stopped) return;
    const lost = lostBefore(position, batches[0]?.from ?? next);
    position.next = next;
    const { topic, partition } = position;
    await this.#options.accept({ topic, partition, batches, next, lost, lag: lagOf(position) });
  }
}
