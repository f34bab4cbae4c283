import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { createSecureContext } from 'node:tls';
import type { Command } from 'commander';
import { isLoopback } from '../../api/access.ts';
import type { App, AppOptions } from '../../api/app.ts';
import { Backend } from '../../api/backend.ts';
import { createTokens, loadTokens } from '../../api/tokens.ts';
import { InputError } from '../../kube/input-error.ts';
import { DEFAULT_SCENARIOS } from '../../processors/scenario/scenario.ts';
import type { ServiceConfig } from '../../processors/service/config.ts';
import { log } from '../../processors/service/log.ts';
import { readDump } from '../../processors/state/dump.ts';
import { Store } from '../../store/store.ts';

import { addDump, loadScenarios, serverOf } from '../replay-options.ts';
import { addServeOptions, configOf, type ServeFlags, topicsWritten } from '../serve-options.ts';

export function define(command: Command): void {
  addServeOptions(command).action(serve);
}

async function serve(flags: ServeFlags): Promise<void> {
  const config = configOf(flags);
  const tls = tlsOf(flags);
  if (flags.tokens && flags.createTokens) createTokens(flags.tokens);
  const tokens = loadTokens(flags.tokens);
  if (tokens.size === 0 && !isLoopback(flags.host)) {
    throw new InputError(
      `to listen on ${flags.host}, which is not loopback, it needs tokens: add --tokens FOLDER --create-tokens`,
    );
  }

  let onDeath = (_cause: unknown) => {};
  const ended = new Promise<void>((resolve, reject) => {
    onDeath = reject;
    // A second signal finds no listener, and ends the process at once. That loses nothing either.
    for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => resolve());
  });
  const backend = new Backend(config, onDeath);
  let app: App | undefined;
  try {
    // The engine starts while the HTTP framework loads.
    const building = import('../../api/app.ts').then(({ buildApp }) => buildApp({ backend, tokens, tls }));
    [{ app }] = await Promise.all([building, start(backend, config, flags)]);
    const url = await listen(app, flags);
    log('info', 'listening', { url, role: flags.role });
    if (!tls && !isLoopback(flags.host)) log('warn', 'without --tls-cert, tokens cross the network in the clear');
    if (flags.createTokens && flags.db) process.stdout.write(`Sign in: ${url}/#token=${tokens.get('read')}\n`);
    await ended;
    log('info', 'draining');
  } finally {
    if (app) await drain(app);
    await backend.stop();
  }
  log('info', 'stopped');
}

/** A wrong password or topic is refused before a database is made. */
async function start(backend: Backend, config: ServiceConfig, flags: ServeFlags): Promise<void> {
  const { kafka } = config;
  if (kafka)
    await backend.engine('checkAccess', { kafka, topics: [...config.topics.keys(), ...topicsWritten(config)] });
  if (flags.db) prepareDatabase(flags.db, flags);
  await backend.start();
}

function tlsOf({ tlsCert, tlsKey }: ServeFlags): AppOptions['tls'] {
  if (!tlsCert || !tlsKey) return undefined;
  const tls = { cert: readFileSync(tlsCert), key: readFileSync(tlsKey) };
  try {
    createSecureContext(tls);
  } catch (error) {
    throw new InputError(
      `${tlsCert} and ${tlsKey} are not a certificate and its key, in PEM: ${(error as Error).message}`,
    );
  }
  return tls;
}

/** Adds what the flags give to what the database has. */
function prepareDatabase(path: string, flags: ServeFlags): void {
  const [given, server, dump] = [loadScenarios(flags.scenario ?? []), serverOf(flags), readDump(flags.state ?? [])];
  const store = new Store({ mode: 'write', path });
  try {
    addDump(store, dump, flags.clusterName, true);
    store.inputs.describeServer(server);
    const hasNone = given.length + store.inputs.scenarios().length === 0;
    for (const scenario of hasNone ? loadScenarios(DEFAULT_SCENARIOS) : given) store.putScenario(scenario);
  } finally {
    store.close();
  }
}

/** Returns a URL at which this machine reaches it. */
async function listen(app: App, { host, port, tlsCert }: ServeFlags): Promise<string> {
  await app.listen({ host, port });
  const name = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
  return `${tlsCert ? 'https' : 'http'}://${name}:${(app.server.address() as AddressInfo).port}`;
}

const GRACE = 20_000;

/** Requests in progress get their answers, unless they wait for something that may never come, such as disk space. */
async function drain(app: App): Promise<void> {
  const impatience = setTimeout(() => app.server.closeAllConnections(), GRACE);
  await app.close();
  clearTimeout(impatience);
}
