import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

export const SERVICE = { name: 'hooks', namespace: 'system' };

/** A self-signed certificate for 127.0.0.1 and for SERVICE, as PEM text. It needs `openssl`. */
export function certificate() {
  const cwd = mkdtempSync(join(tmpdir(), 'certificate-'));
  const names = `subjectAltName=IP:127.0.0.1,DNS:${SERVICE.name}.${SERVICE.namespace}.svc`;
  const args = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test';
  execFileSync('openssl', [...args.split(' '), '-addext', names], { cwd, stdio: 'ignore' });
  const [cert, key] = ['cert', 'key'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  rmSync(cwd, { recursive: true });
  return { cert, key };
}

/**
 * An HTTPS server on loopback. `routes` maps a path to `(body, response) => reply`; a route that returns nothing
 * answers by itself, or never. `received` lists what came.
 */
export async function startWebhookServer(routes, tls = certificate()) {
  const received = [];
  const server = createServer(tls, async (request, response) => {
    const path = request.url.split('?')[0];
    const body = await json(request);
    received.push({ path, body, headers: request.headers, socket: request.socket });
    const reply = routes[path](body, response);
    if (reply) response.setHeader('Content-Type', 'application/json').end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  return { url: `https://127.0.0.1:${server.address().port}`, ...tls, caBundle: btoa(tls.cert), received, stop };
}

/** A route that answers an AdmissionReview. `decide` gives the response, with `patch` as a plain list. */
export const reviewing = (decide) => (review) => {
  const { patch, ...response } = decide(review.request) ?? {};
  const patching = patch && { patchType: 'JSONPatch', patch: btoa(JSON.stringify(patch)) };
  return {
    ...review,
    request: undefined,
    response: { uid: review.request.uid, allowed: true, ...patching, ...response },
  };
};
