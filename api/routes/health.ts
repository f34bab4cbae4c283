import Type from 'typebox';
import type { App } from '../app.ts';
import type { Backend } from '../backend.ts';
import { Metrics } from '../metrics.ts';
import { Status } from '../schemas.ts';

const open = { needs: 'nothing' } as const;
const text = Type.String();

export function health(app: App, backend: Backend): void {
  const metrics = new Metrics();

  app.get(
    '/livez',
    { config: open, schema: { summary: 'Whether the process runs', response: { 200: text } } },
    async () => 'ok\n',
  );

  app.get(
    '/readyz',
    { config: open, schema: { summary: 'Whether it can read, store and judge', response: { 200: text, 503: text } } },
    async (_, reply) => {
      const { problems } = await backend.engine('status', undefined);
      // Anyone may ask, so the details stay behind a token.
      const causes = problems.map((problem) => problem.split(/:| at /)[0]);
      return problems.length === 0
        ? 'ok\n'
        : reply.code(503).send(`not ready: ${causes.join('; ')} (see /v1/status)\n`);
    },
  );

  app.get(
    '/v1/status',
    { config: { needs: 'read' }, schema: { summary: 'Problems, lag and progress', response: { 200: Status } } },
    () => backend.engine('status', undefined),
  );

  app.get(
    '/metrics',
    { config: { needs: 'read' }, schema: { summary: 'Prometheus metrics', response: { 200: text } } },
    async (_, reply) => {
      const totals = backend.db ? backend.queries.run('totals', backend.db) : [];
      const page = await metrics.render(...(await Promise.all([backend.engine('status', undefined), totals])));
      return reply.type(metrics.contentType).send(page);
    },
  );

  app.get('/openapi.json', { config: open, schema: { hide: true } }, async () => app.swagger());
}
