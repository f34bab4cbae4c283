import Type from 'typebox';
import { MIB } from '../../ingest/limits.ts';
import type { App } from '../app.ts';
import type { Backend } from '../backend.ts';
import { bytesOf, takeBytes } from '../bodies.ts';
import { HttpError } from '../http-error.ts';
import { REVIEW_ROUTE, readReview } from '../review.ts';
import { ClusterName, ScenarioName, ScenarioStatus, Verdict } from '../schemas.ts';

const params = Type.Object({ name: ScenarioName });
const ScenarioDetail = Type.Object({
  ...ScenarioStatus.properties,
  source: Type.Optional(
    Type.String({ description: 'Its YAML, for the admin token only: it may hold ConfigMap data.' }),
  ),
});

export function scenarios(app: App, backend: Backend): void {
  takeBytes(app);
  const list = async () => (await backend.engine('status', undefined)).scenarios;
  const missing = (name: string) => new HttpError(404, `there is no scenario "${name}"`);
  async function statusOf(name: string) {
    const status = (await list()).find((scenario) => scenario.name === name);
    if (!status) throw missing(name);
    return status;
  }

  app.get(
    '/v1/scenarios',
    {
      config: { needs: 'read' },
      schema: {
        summary: 'The scenarios, with the progress of their replay',
        response: { 200: Type.Object({ items: Type.Array(ScenarioStatus) }) },
      },
    },
    async () => ({ items: await list() }),
  );

  app.get(
    '/v1/scenarios/:name',
    {
      config: { needs: 'read' },
      schema: { summary: "The progress of one scenario's replay", params, response: { 200: ScenarioDetail } },
    },
    async ({ params: { name }, mayAdminister }) => ({
      ...(await statusOf(name)),
      source: mayAdminister ? await backend.engine('sourceOf', name) : undefined,
    }),
  );

  app.put(
    '/v1/scenarios/:name',
    {
      bodyLimit: 4 * MIB,
      config: { needs: 'admin', takes: { type: 'application/yaml', schema: Type.String() } },
      schema: { summary: 'Add or replace a scenario, and start its replay', params, response: { 202: ScenarioStatus } },
    },
    async (request, reply) => {
      const { name } = request.params;
      await backend.engine('putScenario', { name, text: bytesOf(request).toString() });
      return reply.code(202).send(await statusOf(name));
    },
  );

  app.delete(
    '/v1/scenarios/:name',
    {
      config: { needs: 'admin' },
      schema: { summary: 'Remove a scenario and its verdicts', params, response: { 204: Type.Null() } },
    },
    async ({ params: { name } }, reply) => {
      if (!(await backend.engine('removeScenario', name))) throw missing(name);
      return reply.code(204).send(null);
    },
  );

  app.post(
    '/v1/judge/:cluster',
    {
      bodyLimit: REVIEW_ROUTE.bodyLimit,
      config: { needs: 'read', takes: REVIEW_ROUTE.takes },
      schema: {
        summary: 'Judge one AdmissionReview now, under every scenario, and keep nothing',
        params: Type.Object({ cluster: ClusterName }),
        response: { 200: Type.Object({ items: Type.Array(Verdict) }) },
      },
    },
    async (request) => {
      const verdicts = await backend.engine('judge', readReview(bytesOf(request), request.params.cluster).message);
      return { items: verdicts.map((verdict) => ({ ...verdict, warnings: [...verdict.warnings] })) };
    },
  );
}
