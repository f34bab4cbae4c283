import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { InputError } from './input-error.ts';
import { isObject } from './json.ts';
import type { JsonObject, KubeObject } from './types.ts';
import { checkSize, lineOf, parseDocuments } from './yaml.ts';

/** The most that one scenario or state file may hold, uncompressed. A JavaScript string can be no longer. */
export const MAX_MANIFEST_BYTES = 500 * 2 ** 20;

export type FieldPath = readonly (string | number)[];

/** An object from a user's file, which can say where each of its fields was written. */
export interface Manifest {
  readonly object: KubeObject & JsonObject & { kind: string };
  readonly file: string;
  /** An error that starts with the file and the line of that field. */
  error(path: FieldPath, message: string): InputError;
}

export const readText = (file: string): string => textOf(() => readFileSync(file), file);

/** A file's text, gunzipped if need be. Windows PowerShell redirects output as UTF-16, with a byte-order mark. */
export function textOf(read: () => Uint8Array, file: string): string {
  try {
    const raw = read();
    const bytes = raw[0] === 0x1f && raw[1] === 0x8b ? gunzipSync(raw, { maxOutputLength: MAX_MANIFEST_BYTES }) : raw;
    if (bytes.length > MAX_MANIFEST_BYTES) throw new RangeError();
    return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (error instanceof RangeError) throw new InputError(`${file} is over the limit of 500 MiB; split it by kind`);
    throw new InputError(code === 'ENOENT' ? `${file} does not exist` : `cannot read ${file}: ${message}`);
  }
}

/** The objects of a YAML or JSON file, or of every such file under a folder, with Lists unpacked. */
export function readManifests(path: string): Manifest[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return parseManifests(readText(path), path);
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(ya?ml|json)(\.gz)?$/i.test(name) && !/(^|[\\/])(\.|kustomization\.ya?ml$)/.test(name))
    .sort()
    .flatMap((name) => readManifests(join(path, name)));
}

export function parseManifests(text: string, file: string): Manifest[] {
  const unpack = (value: unknown, document: number, at: FieldPath, list?: JsonObject): Manifest[] => {
    const error = (path: FieldPath, message: string) =>
      new InputError(`${file}:${lineOf(text, document, [...at, ...path])}: ${message}`);
    if (value === null || value === undefined) return [];
    if (Array.isArray(value)) return value.flatMap((item, n) => unpack(item, document, [...at, n]));
    if (!isObject(value)) throw error([], 'expected a Kubernetes object, with apiVersion and kind');
    if (typeof value.kind === 'string' && value.kind.endsWith('List') && 'items' in value) {
      const items = Array.isArray(value.items) ? value.items : [];
      return items.flatMap((item, n) => unpack(item, document, [...at, 'items', n], value));
    }
    // The API server leaves the type off the items of a typed list.
    const object = { apiVersion: list?.apiVersion, kind: String(list?.kind ?? '').slice(0, -4), ...value };
    for (const field of ['kind', 'apiVersion'] as const) {
      if (!object[field] || typeof object[field] !== 'string') throw error([], `this object has no ${field}`);
    }
    return [{ object: object as Manifest['object'], file, error }];
  };
  return documentsOf(text, file).flatMap((document, n) => unpack(document, n, []));
}

/** JSON is YAML, but JSON.parse reads a big dump several times faster. */
function documentsOf(text: string, file: string): unknown[] {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return parseDocuments(text, file);
  }
  checkSize(value, text, file);
  return [value];
}
