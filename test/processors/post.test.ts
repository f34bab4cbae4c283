import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { TIMED_OUT } from '../../admission/webhooks/call-errors.ts';
import { MAX_RESPONSE_BYTES, Poster } from '../../processors/post.ts';
import { has } from '../support/needs.ts';
import { freePorts } from '../support/processes.ts';
import { startWebhookServer } from '../support/webhook-server.ts';

describe.skipIf(!has('openssl'))('a call', () => {
  const poster = new Poster();
  let server;
  beforeAll(async () => {
    server = await startWebhookServer({
      '/echo': (body) => body,
      '/moved': (_, response) => void response.writeHead(307, { Location: '/elsewhere' }).end(),
      '/huge': () => 'x'.repeat(MAX_RESPONSE_BYTES),
      '/html': (_, response) => void response.end('<html>'),
      '/silent': () => {},
      '//localhost/x': () => 'here',
    });
  });
  afterAll(() => {
    poster.close();
    server.stop();
  });
  const post = (path, more, url = server.url) =>
    poster.post(new URL(url), { body: { a: 1 }, timeoutSeconds: 30, path, tls: { ca: server.cert }, ...more });

  it('reuses its connection', async () => {
    expect([await post('/echo'), await post('/echo')]).toEqual([{ body: { a: 1 } }, { body: { a: 1 } }]);
    expect(server.received.at(-1).socket).toBe(server.received.at(-2).socket);
  });

  it("takes the manifest's path only when the mapped URL has none, and never its host", async () => {
    expect(await post('/html', {}, `${server.url}/echo`)).toEqual({ body: { a: 1 } });
    expect(await post('//localhost/x')).toEqual({ body: 'here' });
  });

  it('follows no redirect', async () => {
    expect((await post('/moved')).error).toContain('status code 307');
    expect(server.received.map(({ path }) => path)).not.toContain('/elsewhere');
  });

  it('fails on an answer that is too large, not JSON, or late', async () => {
    expect(await post('/huge')).toEqual({ error: `the response is larger than ${MAX_RESPONSE_BYTES} bytes` });
    expect(await post('/html')).toEqual({ error: 'the response is not JSON' });
    expect(await post('/silent', { timeoutSeconds: 1 })).toEqual({ error: TIMED_OUT });
  });

  it("verifies the certificate against the bundle and the Service's name", async () => {
    const named = (serverName) => post('/echo', { tls: { ca: server.cert, serverName } });
    expect(await named('hooks.system.svc')).toEqual({ body: { a: 1 } });
    expect(await named('other.system.svc')).toEqual({ unreachable: 'ERR_TLS_CERT_ALTNAME_INVALID' });
    expect(await post('/echo', { tls: {} })).toEqual({ unreachable: 'DEPTH_ZERO_SELF_SIGNED_CERT' });
  });

  it('tells an endpoint that is down from one that fails', async () => {
    const [port] = await freePorts(1);
    expect(await post('/echo', {}, `http://127.0.0.1:${port}`)).toEqual({ unreachable: 'ECONNREFUSED' });
  });
});
