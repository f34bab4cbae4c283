import type { FastifyReply, FastifyRequest } from 'fastify';
import { MIB } from '../ingest/limits.ts';
import type { App } from './app.ts';
import { HttpError } from './http-error.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** What the body should be, for OpenAPI alone: a route that takes bytes checks them itself. */
    takes?: { readonly type: string; readonly schema: object };
  }
}

/** The bytes of request bodies that may be held at once, over all connections. */
const MOST_HELD = 256 * MIB;
let held = 0;

/** Makes this scope's routes take bodies as bytes, whatever type the client claims, within a bound on memory. */
export function takeBytes(app: App): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  app.addHook('preParsing', async ({ headers, routeOptions }: FastifyRequest, reply: FastifyReply) => {
    // A body of unknown length is unlikely to be near the limit.
    const unknown = headers['transfer-encoding'] ? routeOptions.bodyLimit / 8 : 0;
    const bytes = Math.min(Number(headers['content-length'] ?? unknown), routeOptions.bodyLimit);
    if (held + bytes > MOST_HELD) throw new HttpError(429, 'too much input is waiting to be stored');
    held += bytes;
    reply.raw.once('close', () => {
      held -= bytes;
    });
  });
}

export const bytesOf = ({ body }: { body: unknown }): Buffer => (body as Buffer | undefined) ?? Buffer.alloc(0);
