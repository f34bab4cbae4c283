import type { Field } from '../../admission/field.ts';
import { PLUGINS } from '../../admission/plugins/index.ts';
import { InputError } from '../../kube/input-error.ts';
import type { FieldPath, Manifest } from '../../kube/manifests.ts';
import { BUILT_IN_RESOURCES, groupOf } from '../../kube/resources.ts';
import { misspelt } from '../../kube/spelling.ts';

export const PLUGIN_NAMES = PLUGINS.map(({ name }) => name);

/** Runs a check whose errors name a field's path, and gives them the file and that field's line. */
export function within<T>(manifest: Manifest, at: FieldPath, subject: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { message } = error;
    const field = /(?:^|\s)([a-z]\w*(?:\.[\w/-]+|\[\d+\])+)/.exec(message)?.[1] ?? /^\w+/.exec(message)?.[0];
    const path = field?.match(/[^.[\]]+/g) ?? [];
    const isNamed = !subject || message.startsWith(subject.split(' ')[0] ?? '');
    throw manifest.error([...at, ...path], isNamed ? message : `${subject}: ${message}`);
  }
}

/** One of the valid words, or an error that offers the nearest. */
export function word<T extends string>(field: Field, what: string, valid: readonly T[]): T {
  const text = field.string();
  return valid.find((candidate) => candidate === text) ?? field.fail(`has an ${misspelt(what, text, valid)}`);
}

/** A built-in group has only its own kinds. Any other group may have any. */
export function kindIn(field: Field, apiVersion: string): string {
  const kinds = [...BUILT_IN_RESOURCES.values()]
    .filter(({ group }) => group === groupOf(apiVersion))
    .map(({ kind }) => kind);
  return kinds.length > 0 ? word(field, 'kind', kinds) : field.string();
}

export const pluginName = (field: Field): string => word(field, 'plugin', PLUGIN_NAMES);
