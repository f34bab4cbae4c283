import { spawnSync } from 'node:child_process';
import type { Command } from 'commander';
import { PLUGINS } from '../../admission/plugins/index.ts';
import { InputError } from '../../kube/input-error.ts';
import { MAX_MANIFEST_BYTES } from '../../kube/manifests.ts';
import { resourceOf } from '../../kube/resources.ts';
import type { KubeObject } from '../../kube/types.ts';
import { toYaml } from '../../kube/yaml.ts';
import { POD_HOLDERS } from '../../processors/findings/workloads.ts';
import { collectList } from '../options.ts';
import { warn } from '../output.ts';

/** Quotas count these, so their names are needed. Their contents are not. */
const COUNTED = ['services', 'persistentvolumeclaims'];
const NAMES_ONLY = new Map([
  ['secrets', 'Secret'],
  ['configmaps', 'ConfigMap'],
]);

interface Options {
  readonly context?: string;
  readonly kubeconfig?: string;
  readonly include?: string[];
}

type Kubectl = (...args: string[]) => string;

export function define(command: Command): void {
  command
    .description(
      'Print the objects that verdicts depend on. Of Secrets and ConfigMaps it takes only the names, unless a policy has them as params.',
    )
    .option('--context <name>', 'the kubeconfig context')
    .option('--kubeconfig <file>', 'the kubeconfig file')
    .option(
      '--include <resources>',
      'further resources, such as those that a quota counts or a policy takes as params',
      collectList,
    )
    .action(snapshot);
}

function snapshot({ context, kubeconfig, include = [] }: Options): void {
  const flags = Object.entries({ context, kubeconfig }).flatMap(([name, value]) =>
    value ? [`--${name}=${value}`] : [],
  );
  const kubectl: Kubectl = (...args) => run([...flags, ...args]);
  const served = new Set(kubectl('api-resources', '--verbs=list', '-o', 'name').split('\n'));
  const unserved = include.find((resource) => !served.has(resource));
  if (unserved)
    throw new InputError(`the cluster has no resource "${unserved}"; name it as "kubectl api-resources -o name" does`);

  const wanted = new Set([
    'namespaces',
    ...POD_HOLDERS.values(),
    ...PLUGINS.flatMap(({ reads }) => reads),
    ...COUNTED,
    ...NAMES_ONLY.keys(),
    ...include,
  ]);
  const whole = new Set(include);
  const items: KubeObject[] = [];
  // Policies come before the ConfigMaps, and their params join the end of the set while it is walked.
  for (const resource of wanted) {
    const objects = served.has(resource) ? list(kubectl, resource, whole.has(resource)) : [];
    for (const object of objects as (KubeObject & { spec?: { paramKind?: KubeObject } })[]) {
      items.push(object);
      const params = object.spec?.paramKind && resourceOf(object.spec.paramKind);
      if (params && whole.add(params)) wanted.add(params);
    }
  }
  if (items.length === 0) throw new InputError('kubectl could list nothing');
  for (const item of items) process.stdout.write(`---\n${toYaml(item)}`);
}

function list(kubectl: Kubectl, resource: string, isWhole: boolean): KubeObject[] {
  const kind = NAMES_ONLY.get(resource);
  try {
    if (!kind || (isWhole && kind !== 'Secret')) return JSON.parse(kubectl('get', resource, '-A', '-o', 'json')).items;
    // For a table the server sends no values at all.
    const rows = kubectl('get', resource, '-A', '--no-headers').split('\n').filter(Boolean);
    return rows
      .map((row) => row.split(/\s+/))
      .map(([namespace, name]) => ({ apiVersion: 'v1', kind, metadata: { name, namespace } }));
  } catch (error) {
    // Without the namespaces and workloads a dump would pass for a cluster that has none.
    const isEssential = resource === 'namespaces' || [...POD_HOLDERS.values()].includes(resource);
    if (isEssential || !(error instanceof InputError)) throw error;
    warn(`no ${resource} in this snapshot: ${error.message}`);
    return [];
  }
}

function run(args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync('kubectl', args, {
    encoding: 'utf8',
    maxBuffer: MAX_MANIFEST_BYTES,
  });
  if (error)
    throw new InputError(
      `cannot run kubectl: ${'code' in error && error.code === 'ENOENT' ? 'it is not on PATH' : error.message}`,
    );
  // `api-resources` fails when one extension API is down, yet lists all the others.
  if (status !== 0 && !(args.includes('api-resources') && stdout))
    throw new InputError(`kubectl failed: ${stderr.trim().split('\n').at(-1)}`);
  return stdout;
}
