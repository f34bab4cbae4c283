// The service's work runs in a thread of its own, so that a long write or a large fetch never delays an HTTP answer.
import { checkAccess, connectTo, type KafkaOptions } from '../ingest/kafka/client.ts';
import type { Message } from '../ingest/sources.ts';
import { answerTasks } from '../processors/answer-tasks.ts';
import { parseScenario } from '../processors/scenario/load.ts';
import type { ServiceConfig } from '../processors/service/config.ts';
import type { Keeper } from '../processors/service/keeper.ts';
import { Service } from '../processors/service/service.ts';
import { verdictLines } from '../reports/verdicts.ts';

let service: Service;
const keeper = () => service.keeper as Keeper;

export const ENGINE_TASKS = {
  checkAccess: async ({ kafka, topics }: { kafka: KafkaOptions; topics: string[] }) => ({
    value: await checkAccess(connectTo(kafka), topics),
  }),
  start(config: ServiceConfig) {
    service = new Service(config, verdictLines);
    return { value: undefined };
  },
  stop: async () => ({ value: await service.stop() }),
  status: () => ({ value: service.status() }),
  receive: async ({ message, patience }: { message: Message; patience: number }) => ({
    value: await service.receive(message, patience),
  }),
  judge: async (message: Message) => ({ value: await service.judge(message) }),
  addDump: async ({ cluster, bytes }: { cluster: string; bytes: Uint8Array }) => ({
    value: await keeper().addDump(cluster, bytes),
  }),
  putScenario: async ({ name, text }: { name: string; text: string }) => ({
    value: await keeper().lanes.put(parseScenario(text, name)),
  }),
  sourceOf: (name: string) => ({
    value: keeper()
      .store.inputs.scenarios()
      .find((one) => one.name === name)?.source,
  }),
  removeScenario: async (name: string) => ({ value: await keeper().lanes.remove(name) }),
};

answerTasks(ENGINE_TASKS);
