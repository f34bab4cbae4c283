import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '../kube/input-error.ts';
import { readManifests } from '../kube/manifests.ts';
import { misspelt } from '../kube/spelling.ts';
import { readAdmissionConfiguration } from '../processors/scenario/admission-configuration.ts';
import { PLUGIN_NAMES } from '../processors/scenario/fields.ts';
import { loadScenario } from '../processors/scenario/load.ts';
import type { Scenario } from '../processors/scenario/scenario.ts';
import type { DumpedObject, Server } from '../store/inputs.ts';
import type { Store } from '../store/store.ts';
import { collect, collectList, wholeNumber } from './options.ts';

export const DEFAULT_CLUSTER = 'default';

/** What every command that replays history takes. */
export interface ReplayFlags {
  readonly scenario?: string[];
  readonly state?: string[];
  readonly clusterName?: string;
  readonly kubernetesVersion?: number;
  readonly enableAdmissionPlugins?: string[];
  readonly disableAdmissionPlugins?: string[];
  readonly admissionControlConfigFile?: string;
  readonly featureGates?: Record<string, boolean>;
  readonly webhook?: Map<string, URL>;
  readonly workers?: number;
}

export function addReplayOptions(command: Command): Command {
  return command
    .option(
      '-s, --scenario <scenario>',
      'a file or folder, baseline, restricted, restricted:v1.35 or as-is; repeatable',
      collect,
    )
    .option('--state <file>', 'the output of "snapshot" or "kubectl get -o yaml"; repeatable', collect)
    .option('--cluster-name <name>', 'the cluster that --state is from, and that of events which name none')
    .option(
      '--kubernetes-version <version>',
      "the API server's version, such as 1.34 (default: from the log)",
      minorVersion,
    )
    .option('--enable-admission-plugins <names>', "as the real API server's flag", pluginNames)
    .option('--disable-admission-plugins <names>', "as the real API server's flag", pluginNames)
    .option('--admission-control-config-file <file>', "as the real API server's flag")
    .option('--feature-gates <gates>', "as the real API server's flag", featureGates)
    .option('--webhook <name=url>', "where to call a scenario's webhook; repeatable", endpoint)
    .option('--workers <count>', 'worker threads (default: one per core, up to 8)', wholeNumber);
}

function minorVersion(value: string): number {
  const minor = /^v?1\.(\d+)([.+-].*)?$/.exec(value)?.[1];
  if (minor === undefined) throw new InvalidArgumentError('Give a version such as 1.34.');
  return Number(minor);
}

function pluginNames(value: string, earlier?: string[]): string[] {
  const names = collectList(value, earlier);
  const unknown = names.find((name) => !PLUGIN_NAMES.includes(name));
  if (unknown) throw new InputError(misspelt('admission plugin', unknown, PLUGIN_NAMES));
  return names;
}

function featureGates(value: string, earlier?: Record<string, boolean>): Record<string, boolean> {
  const gates = collectList(value).map((gate) => /^(\w+)=(true|false)$/.exec(gate.trim()));
  if (gates.includes(null)) throw new InvalidArgumentError('Give gates as Name=true,Other=false.');
  return { ...earlier, ...Object.fromEntries(gates.map((gate) => [gate?.[1], gate?.[2] === 'true'])) };
}

function endpoint(value: string, earlier?: Map<string, URL>): Map<string, URL> {
  const [name = '', url = ''] = value.split(/=(.*)/);
  if (!name || !/^https?:/.test(url) || !URL.canParse(url))
    throw new InvalidArgumentError('Give it as NAME=https://host:port/path.');
  return new Map(earlier).set(name, new URL(url));
}

export function loadScenarios(names: readonly string[]): Scenario[] {
  const scenarios = [...new Set(names)].map(loadScenario);
  const twin = scenarios.find(({ name }, n) => scenarios.findIndex((other) => other.name === name) < n);
  if (twin)
    throw new InputError(`two scenarios are named "${twin.name}"; give one a Scenario with another metadata.name`);
  return scenarios;
}

/** What the flags say of the real API server. */
export function serverOf(flags: ReplayFlags): Server {
  const { enableAdmissionPlugins: enable, disableAdmissionPlugins: disable, admissionControlConfigFile: file } = flags;
  const both = enable?.find((name) => disable?.includes(name));
  if (both) throw new InputError(`${both} is both enabled and disabled`);
  const manifest =
    file === undefined ? undefined : readManifests(file).find(({ object }) => object.kind === 'AdmissionConfiguration');
  if (file !== undefined && !manifest) throw new InputError(`${file} holds no AdmissionConfiguration`);
  const configuration = manifest && readAdmissionConfiguration(manifest, true);
  return { minor: flags.kubernetesVersion, enable, disable, configuration, featureGates: flags.featureGates };
}

/** Gives a dump to the cluster that it is from. A dump does not say, so among several the user must. */
export function addDump(
  store: Store,
  dump: readonly DumpedObject[],
  cluster: string | undefined,
  mayBeNew = false,
): void {
  if (dump.length === 0) return;
  const names = store.inputs.clusterNames();
  // Under another name it would become a cluster of its own, and the log would be judged without it.
  if (cluster !== undefined && !mayBeNew && names.length > 0 && !names.includes(cluster))
    throw new InputError(misspelt('cluster', cluster, names));
  if (cluster === undefined && names.length > 1) {
    throw new InputError(
      `--state fits one cluster, and there are ${names.length} (${names.slice(0, 5).join(', ')}); say which with --cluster-name`,
    );
  }
  store.inputs.addDump(cluster ?? names[0] ?? DEFAULT_CLUSTER, dump);
}
