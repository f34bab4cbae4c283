import { DEFAULT_FLAGS } from '../../admission/chain.ts';
import { Field } from '../../admission/field.ts';
import { isVersion, LEVELS } from '../../admission/pod-security/policy.ts';
import { BUILT_IN_RESOURCES, resourceOf } from '../../kube/resources.ts';
import { kindIn, pluginName, word } from './fields.ts';
import type { ObjectRef, Scenario } from './scenario.ts';

export const API_VERSION = 'kube-whatif/v1';

export type Head = Partial<Pick<Scenario, 'name' | 'podSecurity'>> & Pick<Scenario, 'flags' | 'remove'>;

/** Reads the `kind: Scenario` document. */
export function readHead(document: unknown): Head {
  const root = new Field(document).only('apiVersion', 'kind', 'metadata', 'spec');
  word(root.get('apiVersion'), 'version', [API_VERSION]);
  word(root.get('kind'), 'kind', ['Scenario']);
  const spec = root.get('spec').only('podSecurity', 'enableAdmissionPlugins', 'disableAdmissionPlugins', 'remove');
  const enable = spec.get('enableAdmissionPlugins').items().map(pluginName);
  const disabled = spec.get('disableAdmissionPlugins').items();
  disabled.find((field) => enable.includes(pluginName(field)))?.fail('is both enabled and disabled');
  const podSecurity = spec.get('podSecurity').optional();
  return {
    name: root.get('metadata').only('name', 'labels', 'annotations').get('name').optional()?.string(),
    podSecurity: podSecurity && readPodSecurity(podSecurity),
    flags: { ...DEFAULT_FLAGS, enable, disable: disabled.map(pluginName) },
    remove: spec.get('remove').items().map(readRemoval),
  };
}

function readPodSecurity(field: Field): Scenario['podSecurity'] {
  field.only('enforce', 'version', 'namespaces');
  const version = field.get('version').optional();
  if (version && !isVersion(String(version.value))) version.fail('must be "latest" or a version such as v1.34');
  const namespaces = field.get('namespaces').optional();
  if (namespaces?.items().length === 0) namespaces.fail('is empty; leave it out to mean every namespace');
  return {
    enforce: word(field.get('enforce'), 'level', LEVELS),
    version: version?.string(),
    namespaces: namespaces?.items().map((item) => item.string()) ?? ['*'],
  };
}

function readRemoval(field: Field): ObjectRef {
  field.only('apiVersion', 'kind', 'namespace', 'name');
  const apiVersion = field.get('apiVersion').optional()?.string();
  const builtIn = [...BUILT_IN_RESOURCES];
  const kinds = builtIn.map(([, info]) => info.kind);
  const kind = apiVersion ? kindIn(field.get('kind'), apiVersion) : word(field.get('kind'), 'kind', kinds);
  const resource = apiVersion ? resourceOf({ apiVersion, kind }) : (builtIn[kinds.indexOf(kind)]?.[0] ?? '');
  const namespaced = BUILT_IN_RESOURCES.get(resource)?.namespaced ?? field.get('namespace').optional();
  return { resource, namespace: namespaced ? field.get('namespace').string() : '', name: field.get('name').string() };
}
