// The peer: a kafkajs consumer that only counts. Usage: count.js BROKERS TOPIC MESSAGES
import { randomUUID } from 'node:crypto';
import kafkajs from 'kafkajs';
import { decompressFrame } from 'lz4-napi';

const [brokers, topic, messages] = process.argv.slice(2);
kafkajs.CompressionCodecs[kafkajs.CompressionTypes.LZ4] = () => ({ decompress: decompressFrame });
const kafka = new kafkajs.Kafka({ brokers: brokers.split(','), logLevel: kafkajs.logLevel.NOTHING });
const consumer = kafka.consumer({ groupId: randomUUID() });
await consumer.connect();
await consumer.subscribe({ topic, fromBeginning: true });
let left = Number(messages);
await consumer.run({
  autoCommit: false,
  async eachBatch({ batch }) {
    left -= batch.messages.length;
    if (left <= 0) process.exit(0);
  },
});
