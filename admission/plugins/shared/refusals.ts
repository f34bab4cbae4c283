import { resourceId } from '../../../kube/resources.ts';
import { forbidden } from '../../denials.ts';
import type { Attributes, Denial } from '../../plugin.ts';

/** A 403 with one reason. Give a `summary` when the cause names something that differs between requests. */
export function refuse(request: Attributes, cause: string, summary = cause): Denial {
  return forbidden(request, cause, [summary === cause ? { summary } : { summary, detail: cause }]);
}

/** The same from a plugin that calls `errors.NewForbidden` itself, which does not fall back on `generateName`. */
export function refuseByName(request: Attributes, cause: string, summary = cause): Denial {
  const denial = refuse(request, cause, summary);
  return request.name ? denial : { ...denial, message: `${resourceId(request)} is forbidden: ${cause}` };
}

/** An error that carries no status of its own, which the server sends as a 500. */
export function failure(message: string, summary = message): Denial {
  return { code: 500, message, reasons: [{ summary }] };
}

export function notFound(resource: string, name: string, summary: string): Denial {
  return { code: 404, message: `${resource} ${quote(name)} not found`, reasons: [{ summary }] };
}

/** Go's `%q`, for the printable text that names and keys are made of. */
export function quote(text = ''): string {
  return JSON.stringify(text);
}

/** Matches a 403 whose cause starts with one of these patterns. Anchored, as a webhook may quote any text. */
export function forbiddenFor(...causes: RegExp[]): RegExp {
  return new RegExp(`^\\S+(?: "[^"]*")? is forbidden: (?:${causes.map((cause) => cause.source).join('|')})`);
}
