import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { isIP } from 'node:net';
import type { Call, CallResult } from '../admission/plugin.ts';
import { describeStatus, TIMED_OUT } from '../admission/webhooks/call-errors.ts';

/** Twice the largest object that the server stores, which leaves room for a patch in base64. */
export const MAX_RESPONSE_BYTES = 6 * 1024 * 1024;

/** `unreachable` is Node's code for why the endpoint could not be asked, such as ECONNREFUSED. */
export type Posted = CallResult | { readonly unreachable: string };

async function read(response: http.IncomingMessage): Promise<CallResult> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > MAX_RESPONSE_BYTES) return { error: `the response is larger than ${MAX_RESPONSE_BYTES} bytes` };
    chunks.push(chunk);
  }
  const text = Buffer.concat(chunks).toString();
  const { statusCode = 0, headers } = response;
  if (statusCode > 206) return { error: describeStatus(statusCode, headers['content-type'], text) };
  try {
    return { body: JSON.parse(text) };
  } catch {
    return { error: 'the response is not JSON' };
  }
}

/** Posts calls over kept-alive connections. It follows no redirect, so a request goes nowhere but to `endpoint`. */
export class Poster {
  readonly #plain = new http.Agent({ keepAlive: true });
  readonly #secure = new https.Agent({ keepAlive: true });

  async post(endpoint: URL, call: Call): Promise<Posted> {
    const url = new URL(endpoint);
    if (url.pathname === '/' && call.path) url.pathname = call.path;
    const { serverName, ...certificates } = call.tls ?? {};
    const signal = AbortSignal.timeout(call.timeoutSeconds * 1000);
    const authorization = call.token && { Authorization: `Bearer ${call.token}` };
    const headers = { 'Content-Type': 'application/json', Accept: 'application/json', ...authorization };
    const options = { method: 'POST', headers, signal };
    let request: http.ClientRequest | undefined;
    try {
      // Behind a port-forward the certificate is still the Service's, so that is the name to verify.
      const servername = serverName && !isIP(serverName) ? serverName : undefined;
      request =
        url.protocol === 'https:'
          ? https.request(url, { ...options, ...certificates, servername, agent: this.#secure })
          : http.request(url, { ...options, agent: this.#plain });
      const [response] = await once(request.end(JSON.stringify(call.body)), 'response');
      return await read(response);
    } catch (error) {
      const { code = 'unknown error' } = error as NodeJS.ErrnoException;
      if (signal.aborted) return request?.writableFinished ? { error: TIMED_OUT } : { unreachable: 'ETIMEDOUT' };
      // The other side may close an idle connection just as it is used again.
      return code === 'ECONNRESET' && request?.reusedSocket ? this.post(endpoint, call) : { unreachable: code };
    }
  }

  close(): void {
    this.#plain.destroy();
    this.#secure.destroy();
  }
}
