import { readFileSync } from 'node:fs';
import { InputError } from '../../kube/input-error.ts';
import type { KafkaOptions } from './client.ts';

export const SASL_MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'] as const;

/** The Kafka flags that `serve` and `publish` share. */
export interface KafkaFlags {
  readonly brokers?: string;
  readonly kafkaTls?: boolean;
  readonly kafkaCa?: string;
  readonly kafkaCert?: string;
  readonly kafkaKey?: string;
  readonly kafkaSasl?: (typeof SASL_MECHANISMS)[number];
  readonly kafkaUsername?: string;
  readonly kafkaPasswordFile?: string;
}

const PASSWORD = 'KUBE_WHATIF_KAFKA_PASSWORD';

/** Reads the files that the flags name. A password is never a flag, since anyone on the machine can read those. */
export function kafkaOptions(flags: KafkaFlags, env: NodeJS.ProcessEnv = process.env): KafkaOptions {
  const brokers = (flags.brokers ?? '').split(',').map((broker) => broker.trim());
  const odd = brokers.find((broker) => !/^[^\s:/@]+:\d+$/.test(broker));
  if (odd !== undefined) throw new InputError('--brokers takes host:port, or several with commas between them');
  return { brokers, tls: tlsOf(flags), sasl: saslOf(flags, env) };
}

function tlsOf({ kafkaTls, kafkaCa, kafkaCert, kafkaKey }: KafkaFlags): KafkaOptions['tls'] {
  if (!kafkaCert !== !kafkaKey) throw new InputError('--kafka-cert and --kafka-key go together');
  if (!kafkaTls && !kafkaCa && !kafkaCert) return undefined;
  const [ca, cert, key] = [kafkaCa, kafkaCert, kafkaKey].map((file) => file && readFileSync(file));
  return { ca, cert, key };
}

function saslOf(flags: KafkaFlags, env: NodeJS.ProcessEnv): KafkaOptions['sasl'] {
  const { kafkaSasl: mechanism, kafkaUsername: username, kafkaPasswordFile } = flags;
  if (!mechanism && (username || kafkaPasswordFile)) {
    throw new InputError(`Kafka credentials need --kafka-sasl: one of ${SASL_MECHANISMS.join(', ')}`);
  }
  if (!mechanism) return undefined;
  const password = kafkaPasswordFile ? readFileSync(kafkaPasswordFile, 'utf8').replace(/\r?\n$/, '') : env[PASSWORD];
  if (!username || !password) {
    throw new InputError(`--kafka-sasl needs --kafka-username, and a password in --kafka-password-file or ${PASSWORD}`);
  }
  return { mechanism, username, password } as KafkaOptions['sasl'];
}
