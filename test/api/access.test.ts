import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { loadTokens } from '../../api/tokens.ts';
import { selfSigned } from '../support/certificate.ts';
import { has } from '../support/needs.ts';
import { podReview } from '../support/reviews.ts';
import { cli, exampleLines, scratchFolder, serve } from '../support/serve.ts';

const newDatabase = () => `--db=${join(scratchFolder(), 'history.db')}`;
const TOKENS = {
  ingest: 'the-ingest-token-of-a-test',
  read: 'the-read-token-of-a-test',
  admin: 'the-admin-token-of-a-test',
};
const env = Object.fromEntries(
  Object.entries(TOKENS).map(([scope, token]) => [`KUBE_WHATIF_${scope.toUpperCase()}_TOKEN`, token]),
);
const bearer = (token) => (token ? { authorization: `Bearer ${token}` } : {});

describe('without tokens', () => {
  it('it refuses to listen off loopback', async () => {
    expect(await cli(['serve', newDatabase(), '--host=0.0.0.0', '--port=0'])).toMatchObject({
      code: 2,
      stderr:
        'kube-whatif: to listen on 0.0.0.0, which is not loopback, it needs tokens: add --tokens FOLDER --create-tokens\n',
    });
  });

  it('it refuses a foreign Host or Origin', async () => {
    const server = await serve([newDatabase()]);
    const cases = [
      [{}, 200],
      [{ host: 'localhost:8080', origin: 'http://localhost:8080' }, 200],
      [{ host: '[::1]:8080' }, 200],
      [{ origin: server.url }, 200],
      [{ host: 'example.com' }, 403],
      [{ host: '127.0.0.1.example.com' }, 403],
      [{ origin: 'https://example.com' }, 403],
      [{ origin: 'http://127.0.0.1:1' }, 403],
      [{ origin: 'null' }, 403],
    ];
    for (const [headers, code] of cases) {
      const answers = [
        await server.call('GET', '/v1/status', undefined, headers),
        await server.call('POST', '/v1/audit/a', '', headers),
      ];
      expect(
        answers.map((answer) => answer.code),
        JSON.stringify(headers),
      ).toEqual([code, code]);
    }
  });
});

describe('with tokens', () => {
  it('every route takes only the tokens that it should', async () => {
    const server = await serve([newDatabase()], { env });
    const { paths } = await server.get('/openapi.json');
    const admitted = {};
    for (const [path, operations] of Object.entries(paths)) {
      for (const method of Object.keys(operations)) {
        const scopes = [];
        for (const [scope, token] of [['nobody'], ['stranger', 'x'.repeat(24)], ...Object.entries(TOKENS)]) {
          const url = path.replace('{token}', token ?? 'none').replace(/\{\w+\}/g, 'a');
          const { code } = await server.call(method, url, undefined, path.includes('{token}') ? {} : bearer(token));
          if (code !== 401 && code !== 403) scopes.push(scope);
        }
        if (scopes.join() !== 'read,admin' || method !== 'get') admitted[`${method} ${path}`] = scopes.join();
      }
    }
    // Every other route is a GET for the read and admin tokens.
    expect(admitted).toEqual({
      'get /livez': 'nobody,stranger,ingest,read,admin',
      'get /readyz': 'nobody,stranger,ingest,read,admin',
      'post /v1/audit/{cluster}': 'ingest',
      'post /v1/admission/{cluster}': 'ingest',
      'post /v1/admission/{cluster}/{token}': 'ingest',
      'post /v1/judge/{cluster}': 'read,admin',
      'post /v1/state/{cluster}': 'admin',
      'put /v1/scenarios/{name}': 'admin',
      'delete /v1/scenarios/{name}': 'admin',
    });
    const sourceFor = async (token) =>
      (await server.call('GET', '/v1/scenarios/baseline', undefined, bearer(token))).body.source;
    expect([await sourceFor(TOKENS.read), await sourceFor(TOKENS.admin)]).toEqual([undefined, expect.any(String)]);
    expect(server.log.join()).not.toContain('-token-of-a-test');
  });

  it.skipIf(!has('openssl'))('it makes them on the first start, keeps them, and serves TLS', async () => {
    const folder = scratchFolder();
    const { certFile, keyFile } = selfSigned(folder);
    const args = [
      newDatabase(),
      `--tokens=${folder}/tokens`,
      '--create-tokens',
      `--tls-cert=${certFile}`,
      `--tls-key=${keyFile}`,
    ];
    await (await serve(args)).stop();
    const token = readFileSync(`${folder}/tokens/read`, 'utf8').trim();
    expect(statSync(`${folder}/tokens/admin`).mode & 0o777).toBe(0o600);
    const server = await serve(args, { token, ca: readFileSync(certFile) });
    const { headers, code } = await server.call('GET', '/v1/status');
    expect([code, headers['content-security-policy']]).toEqual([
      200,
      expect.stringContaining("default-src 'none';script-src 'self';"),
    ]);
    expect(server.printed).toEqual([`Sign in: ${server.url}/#token=${token}`]);
    expect(server.url).toMatch(/^https:/);
  });

  it.each([
    [
      { KUBE_WHATIF_READ_TOKEN: '' },
      'the token in KUBE_WHATIF_READ_TOKEN must be at least 16 ASCII characters, with no spaces',
    ],
    [
      { ...env, KUBE_WHATIF_ADMIN_TOKEN: TOKENS.read },
      'the token in KUBE_WHATIF_ADMIN_TOKEN must differ from the others',
    ],
    [{}, 'has no file named ingest, read, admin; --create-tokens makes them'],
  ])('it refuses %j', (variables, message) => {
    expect(() => loadTokens(scratchFolder(), variables)).toThrow(message);
  });
});

it('a scenario sent over HTTP reads no file and calls nothing', async () => {
  let connections = 0;
  const endpoint = createServer().on('connection', () => connections++);
  await once(endpoint.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => endpoint.close());
  const server = await serve([
    newDatabase(),
    `--webhook=check.example.com=http://127.0.0.1:${endpoint.address().port}/`,
  ]);
  const file = join(scratchFolder(), 'pod-security.yaml');
  writeFileSync(
    file,
    'apiVersion: pod-security.admission.config.k8s.io/v1\nkind: PodSecurityConfiguration\ndefaults: {enforce: baseline}',
  );
  const configuration = {
    apiVersion: 'apiserver.config.k8s.io/v1',
    kind: 'AdmissionConfiguration',
    plugins: [{ name: 'PodSecurity', path: file }],
  };
  const refusal = await server.call('PUT', '/v1/scenarios/reads', JSON.stringify(configuration));
  expect([refusal.code, refusal.body.error]).toEqual([400, expect.stringContaining('path')]);
  expect((await server.call('PUT', '/v1/scenarios/names', file)).code).toBe(400);

  const webhook = {
    ...{ name: 'check.example.com', admissionReviewVersions: ['v1'], sideEffects: 'None' },
    clientConfig: { url: `https://127.0.0.1:${endpoint.address().port}/` },
    rules: [{ operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] }],
  };
  const manifest = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name: 'check' },
    webhooks: [webhook],
  };
  await server.must('PUT', '/v1/scenarios/calls', JSON.stringify(manifest));
  await server.post(exampleLines());
  await server.caughtUp();
  const { items } = await server.must('POST', '/v1/judge/default', JSON.stringify(podReview('web', 'shop')));
  expect(items.at(-1)).toMatchObject({
    scenario: 'calls',
    verdict: 'unknown',
    reason: expect.stringContaining('is not called for a scenario sent over HTTP'),
  });
  expect(connections).toBe(0);
});
