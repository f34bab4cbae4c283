// `npx tsx test/support/run-kafka.ts` starts the tests' broker, prints its address, and stops it when stdin ends.
import { text } from 'node:stream/consumers';
import { useKafka } from './kafka.ts';

const broker = await useKafka();
console.log(broker.brokers);
await text(process.stdin);
await broker.stop();
