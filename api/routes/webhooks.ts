import Type from 'typebox';
import { MAX_INFLATED_BYTES, MIB } from '../../ingest/limits.ts';
import type { Message } from '../../ingest/sources.ts';
import { log } from '../../processors/service/log.ts';
import type { App } from '../app.ts';
import type { Backend } from '../backend.ts';
import { bytesOf, takeBytes } from '../bodies.ts';
import { httpPlace, REVIEW_ROUTE, readReview } from '../review.ts';
import { ClusterName, Document } from '../schemas.ts';

/** Reviews are answered before they are stored. Past this many bytes of them, new ones are dropped. */
const MOST_UNRECORDED = 64 * MIB;
const REVIEW_PATIENCE = 400;

/** What an API server calls. */
export function webhooks(app: App, backend: Backend): void {
  takeBytes(app);

  app.post(
    '/v1/audit/:cluster',
    {
      bodyLimit: MAX_INFLATED_BYTES,
      config: { needs: 'ingest', takes: { type: 'application/json', schema: Document } },
      schema: {
        summary: 'The audit webhook: takes an EventList, or any other shape of log, and answers once it is durable',
        params: Type.Object({ cluster: ClusterName }),
        response: {
          200: Type.Object({
            skipped: Type.Array(Type.String(), { description: 'Why some items could not be read.' }),
          }),
        },
      },
    },
    // A bad item never fails its batch, because the API server would send the batch again.
    async (request) => {
      const { cluster } = request.params;
      const message = { value: bytesOf(request), place: httpPlace(cluster), cluster, time: Date.now() * 1000 };
      return { skipped: await backend.engine('receive', { message, patience: 0 }) };
    },
  );

  let unrecorded = 0;
  function record(message: Message): void {
    const dropped = (reason: string) =>
      log('warn', `a review was not recorded: ${reason}`, { cluster: message.cluster });
    if (unrecorded > MOST_UNRECORDED) {
      dropped('too many are waiting');
      return;
    }
    unrecorded += message.value.length;
    backend
      .engine('receive', { message, patience: REVIEW_PATIENCE })
      .catch((error: Error) => dropped(error.message))
      .finally(() => {
        unrecorded -= message.value.length;
      });
  }

  const { bodyLimit, takes } = REVIEW_ROUTE;
  const routes = [
    ['/v1/admission/:cluster', {}],
    [
      '/v1/admission/:cluster/:token',
      { token: Type.String({ description: 'For a caller that cannot send a header.' }) },
    ],
  ] as const;
  for (const [path, token] of routes) {
    const summary = 'A validating webhook that allows everything at once, and records it';
    const schema = { summary, params: Type.Object({ cluster: ClusterName, ...token }), response: { 200: Document } };
    app.post(path, { bodyLimit, config: { needs: 'ingest', takes }, schema }, async (request) => {
      const { uid, message } = readReview(bytesOf(request), request.params.cluster);
      record(message);
      return { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response: { uid, allowed: true } };
    });
  }
}
