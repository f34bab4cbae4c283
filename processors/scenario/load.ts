import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { applyDefaults } from '../../kube/defaults.ts';
import { InputError } from '../../kube/input-error.ts';
import { type Manifest, parseManifests, readManifests } from '../../kube/manifests.ts';
import { BUILT_IN_RESOURCES, resourceOf } from '../../kube/resources.ts';
import { blankSecret } from '../../kube/secrets.ts';
import { misspelt } from '../../kube/spelling.ts';
import type { KubeObject } from '../../kube/types.ts';
import { toYaml } from '../../kube/yaml.ts';
import { readAdmissionConfiguration } from './admission-configuration.ts';
import { BUILT_IN_NAMES, builtInScenario } from './built-in.ts';
import { within } from './fields.ts';
import { readHead } from './head.ts';
import { readManifest } from './manifest.ts';
import { emptyScenario, type Scenario } from './scenario.ts';

/** The scenario that a `--scenario` argument names: a built-in one, a file or a folder. */
export function loadScenario(argument: string): Scenario {
  const builtIn = builtInScenario(argument);
  if (builtIn) return builtIn;
  if (!existsSync(argument)) {
    if (/^(baseline|restricted):/.test(argument)) {
      throw new InputError(`the version in "${argument}" must be "latest" or one such as v1.34`);
    }
    if (!/[./\\]/.test(argument)) throw new InputError(misspelt('scenario', argument, BUILT_IN_NAMES));
  }
  const name = basename(resolve(argument)).replace(/\.(ya?ml|json)(\.gz)?$/i, '');
  return assemble(readManifests(argument), name, argument, true);
}

/** A scenario from text that may come from anyone: it can name no file, and call nothing. */
export function parseScenario(text: string, name: string): Scenario {
  return { ...assemble(parseManifests(text, name), name, name, false), name, mayNotCall: true };
}

function assemble(documents: Manifest[], name: string, origin: string, mayReadFiles: boolean): Scenario {
  if (documents.length === 0) throw new InputError(`${origin} is empty: a scenario needs a Scenario or a manifest`);
  for (const { object } of documents) blankSecret(object);
  let scenario = emptyScenario(name, documents.map(({ object }) => toYaml(object)).join('---\n'));
  const configuration: Record<string, unknown> = {};
  const objects: KubeObject[] = [];
  let hasHead = false;
  for (const manifest of documents) {
    const { kind, apiVersion } = manifest.object;
    if (kind === 'Scenario' || apiVersion?.startsWith('kube-whatif')) {
      if (hasHead) throw manifest.error(['kind'], 'a second Scenario; give each its own file');
      hasHead = true;
      const head = within(manifest, [], '', () => readHead(manifest.object));
      scenario = { ...scenario, ...head, name: head.name || name };
    } else if (kind === 'AdmissionConfiguration') {
      Object.assign(configuration, readAdmissionConfiguration(manifest, mayReadFiles));
    } else {
      objects.push(readManifest(manifest));
    }
  }

  const assumptions: string[] = [];
  const manifests = [...objects, ...missingBindings(objects, assumptions)].map((object) => placed(object, assumptions));
  return { ...scenario, flags: { ...scenario.flags, configuration }, manifests, assumptions };
}

function placed(object: KubeObject, assumptions: string[]): Scenario['manifests'][number] {
  const resource = resourceOf(object);
  const { name = '', namespace } = object.metadata ?? {};
  if (!(BUILT_IN_RESOURCES.get(resource)?.namespaced ?? namespace)) return { resource, namespace: '', name, object };
  if (!namespace) assumptions.push(`${object.kind} ${name} names no namespace, so it is put in every namespace.`);
  return { resource, namespace: namespace || '*', name, object };
}

/** A policy without a binding would do nothing, which is never the question being asked. */
function missingBindings(
  objects: (KubeObject & { spec?: { policyName?: string; paramKind?: KubeObject } })[],
  assumptions: string[],
): KubeObject[] {
  return objects.flatMap(({ apiVersion, kind = '', metadata: { name } = {}, spec }) => {
    const isBound = objects.some((other) => other.kind === `${kind}Binding` && other.spec?.policyName === name);
    if (!/^(Validating|Mutating)AdmissionPolicy$/.test(kind) || isBound) return [];
    assumptions.push(`${kind} ${name} came without a binding, so it is bound to everything.`);
    const params = objects.filter(
      (other) => other.kind === spec?.paramKind?.kind && other.apiVersion === spec?.paramKind?.apiVersion,
    );
    if (spec?.paramKind && params.length !== 1) {
      throw new InputError(
        `${kind} ${name} takes params, so it needs a binding, or exactly one ${spec.paramKind.kind} beside it`,
      );
    }
    const { name: paramName, namespace } = params[0]?.metadata ?? {};
    const paramRef = paramName && { paramRef: { name: paramName, namespace, parameterNotFoundAction: 'Deny' } };
    const actions = kind.startsWith('Validating') ? { validationActions: ['Deny'] } : {};
    const binding = {
      apiVersion,
      kind: `${kind}Binding`,
      metadata: { name },
      spec: { policyName: name, ...paramRef, ...actions },
    };
    applyDefaults(binding);
    return [binding];
  });
}
