import type { ServerOptions } from 'node:https';
import helmet from '@fastify/helmet';
import swagger from '@fastify/swagger';
import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox';
import fastify, {
  type FastifyError,
  type FastifyReply,
  type FastifyRequest,
  type FastifySchemaValidationError,
} from 'fastify';
import manifest from '../package.json' with { type: 'json' };
import { log } from '../processors/service/log.ts';
import { checkAccess } from './access.ts';
import type { Backend } from './backend.ts';
import { HttpError } from './http-error.ts';
import { health } from './routes/health.ts';
import { page } from './routes/page.ts';
import { questions } from './routes/questions.ts';
import { scenarios } from './routes/scenarios.ts';
import { state } from './routes/state.ts';
import { webhooks } from './routes/webhooks.ts';
import { Failure } from './schemas.ts';
import type { Tokens } from './tokens.ts';

export interface AppOptions {
  readonly backend: Backend;
  readonly tokens: Tokens;
  readonly tls?: Pick<ServerOptions, 'cert' | 'key'>;
}

export type App = ReturnType<typeof createServer>;

const CONTENT_SECURITY_POLICY = {
  'default-src': ["'none'"],
  'script-src': ["'self'"],
  'style-src': ["'self'"],
  'img-src': ["'self'", 'data:'],
  'connect-src': ["'self'"],
  'base-uri': ["'none'"],
  'form-action': ["'none'"],
  'frame-ancestors': ["'none'"],
};

/** By the name of the error, which is all that is left of its class after passing between threads. */
const CODES = new Map([
  ['InputError', 400],
  ['Unavailable', 503],
]);

function complaintOf({ params, instancePath, message }: FastifySchemaValidationError, part: string): string {
  const name = instancePath.split('/')[1] ?? part;
  if (params.additionalProperty) return `unknown parameter "${params.additionalProperty}"`;
  if (Array.isArray(params.allowedValues)) return `${name} must be one of ${params.allowedValues.join(', ')}`;
  return `${name} ${params.format === 'date-time' ? 'must be a time such as 2026-03-02T10:00:00Z' : message}`;
}

const createServer = (tls: AppOptions['tls']) =>
  fastify({
    https: tls ?? null,
    requestTimeout: 120_000,
    routerOptions: { maxParamLength: 1000 },
    // A misspelt parameter is refused: dropping it would answer another question than the one asked.
    ajv: { customOptions: { removeAdditional: false } },
    schemaErrorFormatter: ([first], part) => new Error(first && complaintOf(first, part)),
  }).withTypeProvider<TypeBoxTypeProvider>();

/** The HTTP service, not yet listening. */
export async function buildApp({ backend, tokens, tls }: AppOptions): Promise<{ app: App }> {
  const app = createServer(tls);
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
    // It would bind every other port of this host name too.
    strictTransportSecurity: false,
  });
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'kube-whatif', version: manifest.version },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
    transform({ url, schema, route: { config } }) {
      const { needs = 'admin', takes } = config ?? {};
      const body = takes && { consumes: [takes.type], body: takes.schema };
      const access = needs === 'nothing' ? {} : { description: `Needs the ${needs} token.`, security: [{ token: [] }] };
      return {
        url,
        schema: { ...schema, ...access, ...body, response: { ...(schema?.response as object), default: Failure } },
      };
    },
  });
  app.decorateRequest('mayAdminister', false);
  app.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    checkAccess(request, tokens);
  });
  app.setErrorHandler(sendError);
  app.setNotFoundHandler(() => {
    throw new HttpError(404, 'no such route; /openapi.json lists them');
  });
  const routes = backend.db ? [health, webhooks, questions, scenarios, state, page] : [health, webhooks];
  for (const add of routes) await app.register(async (scope) => add(scope as App, backend));
  // The server is a thenable, so it cannot be a promise's value itself.
  return { app };
}

/** The cause of an unexpected error goes to the log alone. The URL goes nowhere, since it may hold a token. */
function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const code = error.statusCode ?? CODES.get(error.name) ?? 500;
  const fields = { method: request.method, route: request.routeOptions.url, code, client: request.ip };
  if (code === 500) log('error', 'a request failed', { ...fields, stack: error.stack });
  else if (code !== 400 && code !== 404) log('warn', 'a request was refused', fields);
  if (code === 401) reply.header('www-authenticate', 'Bearer');
  if (code === 429 || code === 503) reply.header('retry-after', 1);
  const message = code === 413 ? `the body is larger than ${request.routeOptions.bodyLimit >> 20} MiB` : error.message;
  reply.code(code).send({ error: code === 500 ? "internal error; see the service's log" : message });
}
