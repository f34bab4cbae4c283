import { setImmediate } from 'node:timers/promises';
import { parentPort, type TransferListItem } from 'node:worker_threads';

interface Answer {
  readonly value: unknown;
  readonly transfer?: TransferListItem[];
}

/** What a thread can be asked to do, by name. */
export type TaskList = Record<string, (input: never) => Answer | Promise<Answer>>;

export interface TaskMessage {
  readonly id: number;
  readonly task: string;
  readonly input: unknown;
}

export interface ReplyMessage {
  readonly id: number;
  readonly value?: unknown;
  readonly error?: { readonly name: string; readonly message: string; readonly stack?: string };
}

/** Makes this thread a member of a `Pool`. */
export function answerTasks(tasks: TaskList): void {
  parentPort?.on('message', async ({ id, task, input }: TaskMessage) => {
    // Native libraries free their buffers only in a turn of the event loop, which a stream of messages would put off.
    await setImmediate();
    try {
      const { value, transfer } = await (tasks[task] as TaskList[string])(input as never);
      parentPort?.postMessage({ id, value } satisfies ReplyMessage, transfer);
    } catch (thrown) {
      const { name, message, stack } = thrown instanceof Error ? thrown : new Error(JSON.stringify(thrown));
      parentPort?.postMessage({ id, error: { name, message, stack } } satisfies ReplyMessage);
    }
  });
}
