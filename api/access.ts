import { isIPv4 } from 'node:net';
import type { FastifyRequest } from 'fastify';
import { HttpError } from './http-error.ts';
import { type Scope, scopeOf, type Tokens } from './tokens.ts';

declare module 'fastify' {
  interface FastifyRequest {
    mayAdminister: boolean;
  }
  interface FastifyContextConfig {
    /** The token that a route needs. One that does not say needs the admin's. */
    needs?: Scope | 'nothing';
  }
}

export const isLoopback = (host: string): boolean =>
  ['localhost', '::1', '[::1]'].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith('127.'));

/** Throws unless the request may go on. It runs before any of the body is read. */
export function checkAccess(request: FastifyRequest, tokens: Tokens): void {
  if (tokens.size === 0) checkLocal(request);
  request.mayAdminister = tokens.size === 0 || (!request.is404 && checkToken(request, tokens) === 'admin');
}

/** A page on any site can make a browser call loopback, directly or by a name of its own that resolves there. */
function checkLocal({ hostname, host, protocol, headers }: FastifyRequest): void {
  if (!isLoopback(hostname)) throw new HttpError(403, 'without tokens, only a loopback Host is served');
  if (headers.origin !== undefined && headers.origin !== `${protocol}://${host}`) {
    throw new HttpError(403, 'without tokens, requests from another Origin are refused');
  }
}

function checkToken({ routeOptions, headers, params }: FastifyRequest, tokens: Tokens): Scope | undefined {
  const { needs = 'admin' } = routeOptions.config;
  if (needs === 'nothing') return undefined;
  const presented = (params as { token?: string }).token ?? /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1];
  const scope = presented && scopeOf(tokens, presented);
  if (!scope) throw new HttpError(401, `send the ${needs} token as "Authorization: Bearer TOKEN"`);
  if (scope !== needs && !(scope === 'admin' && needs === 'read')) {
    throw new HttpError(403, `this needs the ${needs} token, not the ${scope} token`);
  }
  return scope;
}
