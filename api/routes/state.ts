import Type from 'typebox';
import { MIB } from '../../ingest/limits.ts';
import type { App } from '../app.ts';
import type { Backend } from '../backend.ts';
import { bytesOf, takeBytes } from '../bodies.ts';
import { ClusterName } from '../schemas.ts';

export function state(app: App, backend: Backend): void {
  takeBytes(app);
  app.post(
    '/v1/state/:cluster',
    {
      bodyLimit: 128 * MIB,
      config: { needs: 'admin', takes: { type: 'application/yaml', schema: Type.String() } },
      schema: {
        summary: 'Add a dump of the cluster, as --state does, and start judging its history again',
        params: Type.Object({ cluster: ClusterName }),
        response: { 202: Type.Object({ objects: Type.Integer() }) },
      },
    },
    async (request, reply) => {
      const objects = await backend.engine('addDump', { cluster: request.params.cluster, bytes: bytesOf(request) });
      return reply.code(202).send({ objects });
    },
  );
}
