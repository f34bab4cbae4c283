import { Field } from '../../admission/field.ts';
import { METADATA_FIELDS } from '../../admission/matching/schema.ts';
import { PLUGINS } from '../../admission/plugins/index.ts';
import { applyDefaults } from '../../kube/defaults.ts';
import { InputError } from '../../kube/input-error.ts';
import { clone } from '../../kube/json.ts';
import type { Manifest } from '../../kube/manifests.ts';
import { BUILT_IN_RESOURCES, groupOf } from '../../kube/resources.ts';
import type { KubeObject } from '../../kube/types.ts';
import { kindIn, within } from './fields.ts';

/** Checks one of a scenario's manifests, and gives it as the server would store it. */
export function readManifest(manifest: Manifest): KubeObject {
  const object = clone(manifest.object);
  return within(manifest, [], `${object.kind} ${object.metadata?.name ?? ''}`.trim(), () => {
    const root = new Field(object);
    checkType(root, object);
    checkMetadata(root.get('metadata'));
    for (const plugin of PLUGINS) plugin.check?.(object);
    try {
      return applyDefaults(object);
    } catch (error) {
      throw error instanceof TypeError ? new InputError('a field holds the wrong type of value.') : error;
    }
  });
}

function checkType(root: Field, { apiVersion = '', kind }: Manifest['object']): void {
  if (kind.endsWith('Configuration') && /\.admission\.|^apiserver\./.test(apiVersion)) {
    root.get('kind').fail('belongs inside an AdmissionConfiguration, under plugins[].configuration');
  }
  kindIn(root.get('kind'), apiVersion);
  const home = [...BUILT_IN_RESOURCES.values()].find((info) => info.kind === kind && kind.includes('Admission'));
  if (home && home.group !== groupOf(apiVersion)) root.get('apiVersion').fail(`must be in the group ${home.group}`);
}

function checkMetadata(metadata: Field): void {
  metadata.only(...METADATA_FIELDS);
  metadata.get('name').string();
  metadata.get('namespace').optional()?.string();
  for (const map of ['labels', 'annotations']) {
    for (const [, value] of metadata.get(map).entries()) value.optional()?.string();
  }
}
