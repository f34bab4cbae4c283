import Type from 'typebox';
import type { App } from '../app.ts';
import type { Backend } from '../backend.ts';
import { HttpError } from '../http-error.ts';
import { QUESTIONS } from '../questions.ts';

export function questions(app: App, { queries, db = '' }: Backend): void {
  for (const { path, summary, query, response } of QUESTIONS) {
    const inPath = ([name]: [string, unknown]) => path.split('/').includes(`:${name}`);
    const params = Type.Object(Object.fromEntries(Object.entries(query).filter(inPath)));
    const others = Object.fromEntries(Object.entries(query).filter((entry) => !inPath(entry)));
    const querystring = Type.Object(others, { additionalProperties: false });
    const schema = { summary, params, querystring, response: { 200: response } };
    app.get(path, { config: { needs: 'read' }, schema, preValidation: dropBlanks }, async (request, reply) => {
      const json = await queries.run('ask', { db, path, query: { ...request.query, ...request.params } });
      if (json === undefined) throw new HttpError(404, 'the database has no such thing');
      return reply.type('application/json').send(json);
    });
  }
}

/** A form sends the fields that were left blank, as in `?scenario=&verdict=deny`. */
async function dropBlanks(request: { query: unknown }): Promise<void> {
  request.query = Object.fromEntries(Object.entries(request.query as object).filter(([, value]) => value !== ''));
}
