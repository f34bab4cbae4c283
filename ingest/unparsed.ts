// Bodies are most of a log, and ingest only passes them on. One that is still text need not be parsed and written again.
import { isObject } from '../kube/json.ts';
import type { Json, JsonObject } from '../kube/types.ts';
import { tryParse } from './json.ts';

const TEXT = Symbol('JSON text');
type Unparsed = JsonObject & { readonly [TEXT]?: string };

/** Stands for an object whose text is on one line, with its brackets balanced. */
export const unparsed = (text: string): Unparsed => ({ [TEXT]: text });

export const unparsedText = (body: Json | undefined) => (isObject(body) ? (body as Unparsed)[TEXT] : undefined);

/** The body itself, for code that must look inside. */
export function parsed(body: Json | undefined): Json | undefined {
  const text = unparsedText(body);
  return text === undefined ? body : tryParse(text);
}
