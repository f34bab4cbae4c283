import { parentPort, type TransferListItem } from 'node:worker_threads';
import type { ReplyMessage, TaskMessage } from './pool.ts';
import { TASKS } from './tasks.ts';

type Task = (input: unknown) => { value: unknown; transfer?: TransferListItem[] };

parentPort?.on('message', ({ id, task, input }: TaskMessage) => {
  try {
    const { value, transfer } = (TASKS[task] as Task)(input);
    parentPort?.postMessage({ id, value } satisfies ReplyMessage, transfer);
  } catch (thrown) {
    const { name, message, stack } = thrown instanceof Error ? thrown : new Error(JSON.stringify(thrown));
    parentPort?.postMessage({ id, error: { name, message, stack } } satisfies ReplyMessage);
  }
});
