import { type Command, InvalidArgumentError, Option } from 'commander';
import { type KafkaFlags, kafkaOptions } from '../ingest/kafka/options.ts';
import { InputError } from '../kube/input-error.ts';
import { MINUTE } from '../kube/time.ts';
import type { Micros } from '../kube/types.ts';
import type { ServiceConfig } from '../processors/service/config.ts';
import { addKafkaOptions } from './kafka-flags.ts';
import { collect, wholeNumber } from './options.ts';
import { addReplayOptions, DEFAULT_CLUSTER, type ReplayFlags } from './replay-options.ts';

export interface ServeFlags extends ReplayFlags, KafkaFlags {
  readonly db?: string;
  readonly role: 'all' | 'ingest' | 'replay';
  readonly retention?: Micros;
  readonly host: string;
  readonly port: number;
  readonly tokens?: string;
  readonly createTokens?: boolean;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
  readonly topic?: string[];
  readonly group: string;
  readonly route?: string[];
  readonly schemaId?: number;
  readonly verdictTopic?: string;
  readonly verdictSchemaId?: number;
}

export function addServeOptions(command: Command): Command {
  command
    .option('--db <file>', 'the database; it is made if it does not exist')
    .addOption(
      new Option('--role <role>', 'ingest only forwards requests, for replay to judge')
        .choices(['all', 'ingest', 'replay'])
        .default('all'),
    )
    .option(
      '--retention <age>',
      'delete requests and verdicts older than this, such as 90d (default: keep all)',
      duration,
    );
  addReplayOptions(command)
    .optionsGroup('HTTP:')
    .option('--host <address>', 'where to listen; off loopback it needs tokens', '127.0.0.1')
    .option('--port <port>', 'where to listen; 0 takes a free one', port, 8080)
    .option('--tokens <folder>', 'holds the files ingest, read and admin (default: $KUBE_WHATIF_READ_TOKEN and so on)')
    .option('--create-tokens', 'make the token files that are missing, and print a sign-in link')
    .option('--tls-cert <file>', 'serve HTTPS with this certificate')
    .option('--tls-key <file>', "the certificate's key");
  return addKafkaOptions(command)
    .option(
      '--topic <topic[=cluster]>',
      'a topic to read, with the cluster of events that name none; repeatable',
      collect,
    )
    .option('--group <name>', "the ingest role's consumer group, and the start of a database's", 'kube-whatif')
    .option('--route <[cluster=]topic>', 'where the ingest role sends requests; repeatable', collect)
    .option('--verdict-topic <topic>', 'also send verdicts to this topic, as Avro')
    .option('--verdict-schema-id <id>', "send them in Confluent's framing, with this registered id", wholeNumber);
}

function port(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError('Give a number up to 65535.');
  return Number(value);
}

function duration(value: string): Micros {
  const [, amount, unit] = /^([1-9]\d*)([hd])$/.exec(value) ?? [];
  if (!unit) throw new InvalidArgumentError('Give hours or days, such as 36h or 90d.');
  return Number(amount) * (unit === 'd' ? 24 : 1) * 60 * MINUTE;
}

/** Pairs of a flag and one that it cannot do without. */
const NEEDS = [
  ['topic', 'brokers'],
  ['route', 'brokers'],
  ['verdictTopic', 'brokers'],
  ['verdictSchemaId', 'verdictTopic'],
  ['schemaId', 'route'],
  ['createTokens', 'tokens'],
  ['tlsCert', 'tlsKey'],
  ['tlsKey', 'tlsCert'],
] as const;

type Flag = keyof ServeFlags;

const ROLES: Record<ServeFlags['role'], { needs: Flag[]; refuses: Flag[] }> = {
  all: { needs: ['db'], refuses: ['route'] },
  replay: { needs: ['db', 'topic'], refuses: ['route'] },
  ingest: { needs: ['route'], refuses: ['db', 'scenario', 'state', 'retention', 'verdictTopic'] },
};

const spelt = (flag: Flag) => `--${flag.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

function checkFlags(flags: ServeFlags): void {
  const { role, brokers, topic, route, verdictTopic } = flags;
  const missing = ROLES[role].needs.find((flag) => !flags[flag]);
  if (missing) throw new InputError(`serve${role === 'all' ? '' : ` --role ${role}`} needs ${spelt(missing)}`);
  const refused = ROLES[role].refuses.find((flag) => flags[flag]);
  if (refused) throw new InputError(`${spelt(refused)} has no meaning for --role ${role}`);
  const [flag, needed] = NEEDS.find(([flag, needed]) => flags[flag] && !flags[needed]) ?? [];
  if (flag && needed) throw new InputError(`${spelt(flag)} needs ${spelt(needed)}`);
  if (brokers && !topic && !route && !verdictTopic) throw new InputError('--brokers needs --topic');
}

/** `a=b` as `[a, b]`. A cluster's name may hold anything, but a topic's has no `=`. */
const splitAt = (text: string, at: number): [string, string | undefined] =>
  at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];

export function configOf(flags: ServeFlags): ServiceConfig {
  checkFlags(flags);
  const config = {
    cluster: flags.clusterName ?? DEFAULT_CLUSTER,
    workers: flags.workers,
    kafka: flags.brokers ? kafkaOptions(flags) : undefined,
    topics: new Map(flags.topic?.map((text) => splitAt(text, text.indexOf('=')))),
    group: flags.group,
    output: flags.db ? { database: databaseOf(flags.db, flags) } : { forward: destinationOf(flags) },
  };
  const loop = topicsWritten(config).find((topic) => config.topics.has(topic));
  if (loop) throw new InputError(`the topic "${loop}" cannot be both read and written`);
  return config;
}

function databaseOf(
  path: string,
  { webhook = new Map(), retention, verdictTopic: topic, verdictSchemaId }: ServeFlags,
) {
  const endpoints = new Map([...webhook].map(([name, url]) => [name, String(url)]));
  return {
    path,
    endpoints,
    retention,
    verdicts: topic ? { topic, encoding: verdictSchemaId ?? ('plain' as const) } : undefined,
  };
}

function destinationOf({ route = [], schemaId }: ServeFlags) {
  const routes = route.map((text) => splitAt(text, text.lastIndexOf('=')));
  const [topic, another] = routes.flatMap(([only, topic]) => (topic === undefined ? [only] : []));
  if (!topic || another)
    throw new InputError('give one --route TOPIC without a cluster, for the clusters that have no route');
  const topicsByCluster = new Map(routes.flatMap(([cluster, topic]) => (topic ? [[cluster, topic] as const] : [])));
  return { topic, topicsByCluster, encoding: schemaId ?? ('plain' as const), keysByCluster: true };
}

export function topicsWritten({ output }: ServiceConfig): string[] {
  if ('forward' in output) return [output.forward.topic, ...(output.forward.topicsByCluster?.values() ?? [])];
  return output.database.verdicts ? [output.database.verdicts.topic] : [];
}
