import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { end, fetchKafka, hasOwnKafka, JVM, launch } from '../support/kafka.ts';
import { has } from '../support/needs.ts';
import { freePorts } from '../support/processes.ts';
import { analyzed, exampleLines, scratchFolder, serve } from '../support/serve.ts';

const composed = () => execFileSync('docker-compose', ['config', '--format=json'], { encoding: 'utf8' });

describe.skipIf(!hasOwnKafka() || !has('docker-compose'))('docker-compose.yml', () => {
  it('publishes ports on loopback only', () => {
    const ports = Object.values(JSON.parse(composed()).services).flatMap((service) => service.ports ?? []);
    expect(ports.map((port) => `${port.host_ip}:${port.published}`)).toEqual(['127.0.0.1:9092', '127.0.0.1:8080']);
  });

  it("loads the example and prints a sign-in link, when each service's command is run as a plain process", async () => {
    const folder = scratchFolder();
    const free = await freePorts(4);
    // The containers' names, ports and volumes become loopback, free ports and a folder.
    const { services } = JSON.parse(
      composed()
        .replace(/\b(kafka(?=:\d{4})|0\.0\.0\.0)/g, '127.0.0.1')
        .replace(/\b(19092|9092|9093|8080)\b/g, (port) => free[['19092', '9092', '9093', '8080'].indexOf(port)])
        .replace(/(?<=["=])\/(var\/lib\/kafka\/)?data\b/g, (path) => join(folder, path.length > 5 ? 'kafka' : '')),
    );
    const entrypoint = JSON.parse(/^ENTRYPOINT (.*)$/m.exec(readFileSync('Dockerfile', 'utf8'))[1]).map((word) =>
      word.replace('/app', '.'),
    );

    // The image's start script has this class turn the environment into properties, and format the storage.
    await fetchKafka();
    const folders = ['default', 'mounted', 'final'].flatMap((name) => [`--${name}-configs-dir`, join(folder, name)]);
    for (const name of ['default', 'mounted', 'final']) mkdirSync(join(folder, name));
    for (const file of ['server.properties', 'log4j2.yaml', 'tools-log4j2.yaml'])
      writeFileSync(join(folder, 'default', file), '');
    const env = { PATH: process.env.PATH, ...services.kafka.environment };
    execFileSync('java', [...JVM, 'kafka.docker.KafkaDockerWrapper', 'setup', ...folders], { env, stdio: 'pipe' });
    const broker = await launch('java', [...JVM, 'kafka.Kafka', join(folder, 'final/server.properties')]);
    onTestFinished(() => end(broker, 'SIGKILL'));

    execFileSync(entrypoint[0], [...entrypoint.slice(1), ...services.example.command]);
    const { command, environment } = services['kube-whatif'];
    const start = (token) => serve(command, { command: entrypoint, env: environment, token });
    const first = await start();
    expect((await first.call('GET', '/v1/report')).code).toBe(401);
    await first.stop();
    const [, url, token] = /^Sign in: (.*)\/#token=(.{43})$/.exec(first.printed[0]);
    expect(url).toBe(`http://127.0.0.1:${services['kube-whatif'].ports[0].published}`);

    const server = await start(token);
    await server.caughtUp();
    expect(await server.verdicts()).toEqual(await analyzed(exampleLines(), ['--state=examples/state.yaml']));
  }, 120_000);
});
