import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { load, loadAll } from 'js-yaml';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { create } from '../support/api-client.ts';
import { API_SERVER, startApiServer } from '../support/api-server.ts';
import { selfSigned } from '../support/certificate.ts';
import { has } from '../support/needs.ts';
import { until } from '../support/processes.ts';
import { podReview } from '../support/reviews.ts';
import { analyzed, cli, serve } from '../support/serve.ts';

const namespace = (name, enforce) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: {
    name,
    labels: enforce && { 'pod-security.kubernetes.io/enforce': enforce, 'pod-security.kubernetes.io/warn': enforce },
  },
});

describe.skipIf(!has(...API_SERVER, 'openssl', 'helm'))('with a real API server', () => {
  const folder = mkdtempSync(join(tmpdir(), 'deploy-'));
  const [ingestToken, token] = ['the-ingest-token-of-a-test', 'the-read-token-of-a-test'];
  let [server, cluster, ca] = [];

  /** A file of deploy/, filled in as its reader would. */
  const filledIn = (file) =>
    readFileSync(`deploy/${file}`, 'utf8')
      .replace('https://kube-whatif.example.com:8080', server.url)
      .replace('/etc/kubernetes/kube-whatif/ca.crt', join(folder, 'tls.crt'))
      .replace('/etc/kubernetes/kube-whatif/ingest-token', join(folder, 'ingest'))
      .replace('default/INGEST_TOKEN', `reviewed/${ingestToken}`)
      .replace('BASE64_OF_THE_CA_CERTIFICATE', ca.toString('base64'));

  beforeAll(async () => {
    const { certFile, keyFile } = selfSigned(folder);
    ca = readFileSync(certFile);
    writeFileSync(join(folder, 'ingest'), ingestToken);
    writeFileSync(join(folder, 'read'), token);
    const args = [`--db=${folder}/history.db`, `--tokens=${folder}`, `--tls-cert=${certFile}`, `--tls-key=${keyFile}`];
    server = await serve(args, { token, ca, keep: true });
    writeFileSync(join(folder, 'webhook.kubeconfig'), filledIn('audit-webhook.kubeconfig'));
    cluster = await startApiServer({
      auditPolicy: load(filledIn('audit-policy.yaml')),
      flags: [`--audit-webhook-config-file=${folder}/webhook.kubeconfig`, '--audit-webhook-batch-max-wait=200ms'],
    });
  });
  afterAll(async () => {
    await Promise.all([cluster?.stop(), server?.stop('SIGKILL')]);
    rmSync(folder, { recursive: true });
  });

  async function addNamespace(name, enforce) {
    await cluster.must(create(namespace(name, enforce)));
    await cluster.must(
      create({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace: name } }),
    );
  }

  /** What the server says of a pod where Restricted is enforced. */
  async function refusalOf(name) {
    await addNamespace(`strict-${name}`, 'restricted');
    return (await cluster.request(create(podReview(name, `strict-${name}`).request.object))).message;
  }

  const denialsIn = (query) => async () => {
    const denials = await server.verdicts({ ...query, scenario: 'restricted', verdict: 'deny' }).catch(() => []);
    return denials.length > 0 && denials;
  };

  it("the audit webhook gets what the server's own log holds", async () => {
    await addNamespace('shop');
    await cluster.must(create(podReview('web', 'shop').request.object, { user: 'alice' }));
    const denials = await until('the denial', denialsIn({ cluster: 'default', namespace: 'shop' }));
    expect(denials).toMatchObject([{ user: 'alice', name: 'web', actual: 'allow', message: await refusalOf('web') }]);
    const fromFile = await analyzed([readFileSync(cluster.auditLog, 'utf8')], ['--namespace=shop']);
    await server.caughtUp();
    expect(await server.verdicts({ cluster: 'default', namespace: 'shop' })).toEqual(fromFile);
    expect(await server.all('/v1/dead-letters')).toEqual([]);
  });

  it('the recording webhook allows everything, and its reviews are judged', async () => {
    const configuration = load(filledIn('recording-webhook.yaml'));
    // So that an answer which the server cannot use would show.
    configuration.webhooks[0] = { ...configuration.webhooks[0], failurePolicy: 'Fail', timeoutSeconds: 30 };
    await addNamespace('books');
    await cluster.must(create(configuration));
    const pod = podReview('reader', 'books').request.object;
    // A webhook takes a moment to come into force.
    const [denial] = await until('the denial', async () => {
      await cluster.must(create(pod, { user: 'alice', dryRun: true }));
      return denialsIn({ cluster: 'reviewed', namespace: 'books' })();
    });
    expect(denial).toMatchObject({ user: 'alice', name: 'reader', dryRun: true, message: await refusalOf('reader') });
    expect(denial.actual).toBeUndefined();
  });

  it.each([
    ['alone', []],
    [
      'everything',
      [
        'tlsSecret=tls,retention=90d,ingest.replicas=3,storage.className=fast,kafka.brokers=kafka:9093,kafka.verdictTopic=verdicts',
        'kafka.tls=true,kafka.caSecret=ca,kafka.sasl=plain,kafka.username=$ConnectionString,kafka.passwordSecret=password',
      ],
    ],
  ])('the chart with the values "%s" installs, and its pods are admitted under Restricted', async (name, values) => {
    await addNamespace(name, 'restricted');
    const env = { ...process.env, KUBECONFIG: cluster.kubeconfig, HOME: folder };
    const helm = (...args) =>
      execFileSync('helm', [...args, `--namespace=${name}`], { env, encoding: 'utf8', stdio: 'pipe' });
    const install = () =>
      helm('upgrade', '--install', 'whatif', 'deploy/chart', `--set=${['image=kube-whatif:test', ...values]}`);
    const tokens = async () => (await cluster.must({ path: `/api/v1/namespaces/${name}/secrets/whatif-tokens` })).data;
    install();
    const first = await tokens();
    install();
    expect([Object.keys(first).sort(), await tokens()]).toEqual([['admin', 'ingest', 'read'], first]);

    const workloads = loadAll(helm('get', 'manifest', 'whatif')).filter((object) => object?.spec?.template);
    expect(workloads.length).toBe(values.length > 0 ? 2 : 1);
    const { stdout: help } = await cli(['serve', '--help']);
    for (const {
      metadata,
      spec: { template, volumeClaimTemplates = [] },
    } of workloads) {
      const claims = volumeClaimTemplates.map(({ metadata: { name } }) => ({
        name,
        persistentVolumeClaim: { claimName: name },
      }));
      const spec = { ...template.spec, volumes: [...template.spec.volumes, ...claims] };
      const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: metadata.name, namespace: name }, spec };
      expect(await cluster.request(create(pod))).toMatchObject({ code: 201, warnings: [] });
      for (const flag of spec.containers[0].args.slice(1)) expect(help).toContain(`${flag.split('=')[0]} `);
    }
  });
});

it.skipIf(!has('helm'))('the chart refuses SASL without a password, with which its pod could not start', () => {
  const args = ['template', 'deploy/chart', '--set=image=kube-whatif:test,kafka.brokers=kafka:9092,kafka.sasl=plain'];
  expect(() => execFileSync('helm', args, { stdio: 'pipe' })).toThrow('kafka.sasl needs kafka.passwordSecret');
});
