import { dirname, resolve } from 'node:path';
import { NEWEST_MINOR } from '../../admission/chain.ts';
import { Field } from '../../admission/field.ts';
import { PLUGINS } from '../../admission/plugins/index.ts';
import { InputError } from '../../kube/input-error.ts';
import { isObject } from '../../kube/json.ts';
import { type Manifest, readText } from '../../kube/manifests.ts';
import { parseDocuments } from '../../kube/yaml.ts';
import { pluginName, within } from './fields.ts';

/** The kubeconfig keys that name a file, each of which has a `-data` twin. */
const KEY_FILES = ['certificate-authority', 'client-certificate', 'client-key'];

/** Reads and checks an AdmissionConfiguration, with the files that it names. The result is by plugin name. */
export function readAdmissionConfiguration(manifest: Manifest, mayReadFiles: boolean): Record<string, unknown> {
  const read = (field: Field, beside: string): { file: string; value: unknown } => {
    if (!mayReadFiles) field.fail('names a file, which a scenario sent over HTTP may not do');
    const file = resolve(dirname(beside), field.string());
    return { file, value: parseDocuments(readText(file), file)[0] };
  };

  const root = new Field(manifest.object);
  const entries = within(manifest, [], '', () =>
    root.only('apiVersion', 'kind', 'metadata', 'plugins').get('plugins').items(),
  );
  return Object.fromEntries(
    entries.map((entry, n) => {
      const { name, file, value } = within(manifest, [], '', () => {
        const name = pluginName(entry.only('name', 'path', 'configuration').get('name'));
        const inline = entry.get('configuration').optional();
        return {
          name,
          ...(inline ? { file: manifest.file, value: inline.value } : read(entry.get('path'), manifest.file)),
        };
      });
      const subject = file === manifest.file ? name : `${name}, in ${file}`;
      within(manifest, ['plugins', n, 'configuration'], subject, () => {
        const policy = isObject(value) && value.imagePolicy;
        if (isObject(policy) && policy.kubeConfigFile) {
          const kubeconfig = read(new Field(policy.kubeConfigFile, 'imagePolicy.kubeConfigFile'), file);
          Object.assign(policy, { kubeConfig: withKeyFiles(kubeconfig.value, kubeconfig.file) });
        }
        PLUGINS.find((plugin) => plugin.name === name)?.create({
          minor: NEWEST_MINOR,
          featureGates: {},
          configuration: value,
        });
      });
      return [name, value];
    }),
  );
}

function withKeyFiles(kubeconfig: unknown, file: string): unknown {
  if (!isObject(kubeconfig)) throw new InputError(`${file} is not a kubeconfig`);
  const root = new Field(kubeconfig);
  const parts = ['cluster', 'user'].flatMap((part) =>
    root
      .get(`${part}s`)
      .items()
      .map((item) => item.get(part).value),
  );
  for (const part of parts.filter(isObject)) {
    for (const key of KEY_FILES.filter((name) => typeof part[name] === 'string')) {
      part[`${key}-data`] ??= btoa(readText(resolve(dirname(file), String(part[key]))));
    }
  }
  return kubeconfig;
}
