import { type Command, Option } from 'commander';
import { SASL_MECHANISMS } from '../ingest/kafka/options.ts';
import { wholeNumber } from './options.ts';

export function addKafkaOptions(command: Command): Command {
  return command
    .optionsGroup('Kafka:')
    .option('--brokers <host:port>', 'Kafka brokers, with commas between them')
    .option('--kafka-tls', 'use TLS')
    .option('--kafka-ca <file>', 'use TLS, and trust this authority')
    .option('--kafka-cert <file>', 'use TLS, with this client certificate')
    .option('--kafka-key <file>', "the client certificate's key")
    .addOption(new Option('--kafka-sasl <mechanism>', 'log in with SASL').choices(SASL_MECHANISMS))
    .option('--kafka-username <name>', 'the SASL user')
    .option('--kafka-password-file <file>', 'the SASL password (default: $KUBE_WHATIF_KAFKA_PASSWORD)')
    .option('--schema-id <id>', "send Avro requests in Confluent's framing, with this registered id", wholeNumber);
}
