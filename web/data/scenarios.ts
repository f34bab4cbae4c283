import { call, ServiceError } from './service.ts';
import { forget } from './use-answer.ts';

const pathOf = (name: string) => `scenarios/${encodeURIComponent(name)}`;

export const putScenario = (name: string, body: string) => call(pathOf(name), { method: 'PUT', body }).then(forget);

export const removeScenario = (name: string) => call(pathOf(name), { method: 'DELETE' }).then(forget);

/** The service tells only its admin what a scenario says. */
export async function sourceOf(name: string): Promise<string> {
  const { source } = (await call(pathOf(name))) as { source?: string };
  if (source === undefined) throw new ServiceError(403, 'this needs the admin token');
  return source;
}
