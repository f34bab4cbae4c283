import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { MissingEvidence } from '../admission/missing-evidence.ts';
import type { Call, Context } from '../admission/plugin.ts';
import type { Posted } from './post.ts';

/** The most calls in flight at once, however many workers there are. */
const CONCURRENCY = 8;

/** Plugins are synchronous, so a worker sleeps on `done` while the main thread makes its call. */
interface Message {
  readonly call: Call;
  readonly done: Int32Array;
}

type Reply = Posted | { readonly unmapped: true };

export interface CallServer {
  /** A port to transfer to one worker, for `callThrough`. */
  connect(): MessagePort;
  close(): void;
}

async function createSender() {
  const [{ default: PQueue }, { Poster }] = await Promise.all([import('p-queue'), import('./post.ts')]);
  return { queue: new PQueue({ concurrency: CONCURRENCY }), poster: new Poster() };
}

/**
 * Makes the workers' outbound calls, on the main thread. `endpoints` is all that can be reached: its keys are
 * `configuration/webhook`, a webhook's name or a configuration's, and the first of these that is there wins.
 */
export function serveCalls(endpoints: ReadonlyMap<string, URL>): CallServer {
  const ports: MessagePort[] = [];
  let sender: ReturnType<typeof createSender> | undefined;

  async function answer(call: Call): Promise<Reply> {
    const names = [call.endpoint, ...call.endpoint.split('/').reverse()];
    const url = names.map((name) => endpoints.get(name)).find(Boolean);
    if (!url) return { unmapped: true };
    sender ??= createSender();
    const { queue, poster } = await sender;
    return queue.add(() => poster.post(url, call));
  }

  return {
    connect() {
      const { port1: port, port2: theirs } = new MessageChannel();
      port.on('message', async ({ call, done }: Message) => {
        port.postMessage(await answer(call));
        Atomics.store(done, 0, 1);
        Atomics.notify(done, 0);
      });
      port.unref();
      ports.push(port);
      return theirs;
    },
    close() {
      for (const port of ports) port.close();
      void sender?.then(({ poster }) => poster.close());
    },
  };
}

/** `Context.call` for a worker. It blocks until the main thread answers, so it must not run there. */
export function callThrough(port: MessagePort): Context['call'] {
  const done = new Int32Array(new SharedArrayBuffer(4));
  const unmapped = new Map<string, MissingEvidence>();
  return (call) => {
    const known = unmapped.get(call.endpoint);
    if (known) throw known;
    Atomics.store(done, 0, 0);
    port.postMessage({ call, done } satisfies Message);
    while (Atomics.load(done, 0) === 0) Atomics.wait(done, 0, 0);
    const reply: Reply = receiveMessageOnPort(port)?.message;
    const name = call.endpoint.slice(call.endpoint.lastIndexOf('/') + 1);
    if ('unreachable' in reply) {
      throw new MissingEvidence(
        `The webhook ${name} could not be reached (${reply.unreachable}). Check its --webhook URL and its certificate.`,
      );
    }
    if (!('unmapped' in reply)) return reply;
    const missing = new MissingEvidence(
      `The webhook ${name} was not called. Say where it runs with --webhook ${name}=URL.`,
    );
    unmapped.set(call.endpoint, missing);
    throw missing;
  };
}

/** `Context.call` for a replay that only answers a question. */
export const callNothing: Context['call'] = ({ endpoint }) => {
  throw new MissingEvidence(`The webhook ${endpoint} is not called to answer a question.`);
};
